/** What `build.js` writes at the top of the service worker. */
declare const BUILD: { digest: string; files: string[]; laterFiles: string[] };
