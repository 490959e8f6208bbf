// The language and the theme: the browser's own until the user chooses, and then remembered.

import { byId, onPress } from "./dom.js";
import { setLanguage } from "./language.js";
import { remembered } from "./storage.js";

export function setUpSettings() {
  let language = remembered("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");
  let theme = remembered("theme");
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (theme ? theme === "dark" : systemDark.matches);
  const showTheme = () => {
    if (theme) document.documentElement.dataset.theme = theme;
    byId("theme").setAttribute("aria-pressed", String(isDark()));
  };
  const showLanguage = () => {
    Object.assign(
      byId("language"),
      language === "zh" ? { textContent: "English", lang: "en" } : { textContent: "中文", lang: "zh-CN" },
    );
    setLanguage(language);
  };
  onPress(byId("language"), () => {
    remembered("language", (language = language === "zh" ? "en" : "zh"));
    showLanguage();
  });
  onPress(byId("theme"), () => {
    remembered("theme", (theme = isDark() ? "light" : "dark"));
    showTheme();
  });
  systemDark.addEventListener("change", showTheme);
  showTheme();
  showLanguage();
}
