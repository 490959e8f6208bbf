use crate::program::*;

#[test]
fn build_list_verify_remove() {
    let scratch = Scratch::new();
    scratch.run(&["tables", "list"]).says(0, &["0 tables"]);
    let built = scratch.run(&["tables", "build", "--size", "4x4", "--tables", "medium", "--format", "json"]);
    built.complains(0, "building the medium tables for 4x4 boards");
    assert_eq!(scratch.run(&["tables", "list", "--format", "json"]).records(), built.records());
    let solved = scratch.run(&["solve", FIFTEEN, "--format", "length"]);
    assert_eq!((solved.result(), solved.err.as_str()), ((0, "52\n"), ""));
    scratch.run(&["tables", "verify"]).says(0, &["sound"]);

    scratch.write(&format!("cache/{}.table", built.records()[0]["name"].as_str().unwrap()), "cut short");
    scratch.run(&["tables", "verify"]).says(1, &["damaged: it has the wrong length"]);
    scratch.run(&["solve", FIFTEEN, "--tables", "medium"]).complains(0, "will be built again");
    scratch.run(&["tables", "verify"]).says(0, &["sound"]);

    scratch.run(&["tables", "remove"]).says(0, &["removed"]);
    assert_eq!(std::fs::read_dir(scratch.path("cache")).unwrap().count(), 0);
    scratch.run(&["tables", "build", "--size", "3x3"]).complains(0, "nothing to build");
}

#[test]
fn without_a_writable_cache_solving_works_and_building_fails() {
    let scratch = Scratch::new();
    scratch.write("cache", "a file, where a folder should be");
    let solved = scratch.run(&["solve", FIFTEEN, "--tables", "medium", "--format", "length"]);
    assert_eq!(solved.result(), (0, "52\n"));
    assert_eq!(solved.err.matches("cannot be cached").count(), 1);
    assert_eq!(scratch.run(&["tables", "build", "--size", "4x4", "--tables", "medium"]).code, 4);
}

#[test]
fn processes_at_once_share_a_cache() {
    let scratch = Scratch::new();
    let children: Vec<_> =
        (0..3).map(|_| scratch.spawn(&["solve", FIFTEEN, "--tables", "medium", "--format", "length"])).collect();
    for child in children {
        assert_eq!(finish(child).result(), (0, "52\n"));
    }
    scratch.run(&["tables", "verify"]).says(0, &["sound"]);
}

#[test]
fn multi_tile_tables_are_cached_and_read_back() {
    let scratch = Scratch::new();
    scratch
        .run(&["tables", "build", "--size", "3x4", "--metric", "mtm"])
        .says(0, &["3x4-slides-4-blank-11", "4x3-slides-4-blank-11"]);
    let solve = ["solve", "11 10 9/8 7 6/5 4 3/1 2 0", "--metric", "mtm", "--format", "length"];
    let cached = scratch.run(&solve);
    assert_eq!((cached.code, cached.err.as_str(), &cached.out), (0, "", &run(&solve).out));
    scratch.write("cache/3x4-slides-4-blank-11.table", "JIUGONGT");
    scratch.run(&["tables", "verify"]).says(1, &["damaged"]);
    assert_eq!(scratch.run(&solve).out, cached.out);
}
