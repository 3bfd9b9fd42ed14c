//! What the published crates show where there is no checkout.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

#[test]
fn each_published_crate_documents_all_features_and_has_a_readme_without_relative_links() {
    let output = Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output().unwrap();
    let workspace: Value = serde_json::from_slice(&output.stdout).unwrap();
    let published: Vec<_> =
        workspace["packages"].as_array().unwrap().iter().filter(|it| it["publish"].is_null()).collect();
    assert!(published.iter().any(|package| package["name"] == "ptxtool"));
    for package in published {
        let name = &package["name"];
        assert_eq!(package["metadata"]["docs"]["rs"]["all-features"], true, "{name}");
        let folder = Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap();
        let readme = fs::read_to_string(folder.join(package["readme"].as_str().unwrap())).unwrap();
        assert_eq!(readme.split("](").skip(1).find(|target| !target.starts_with("https://")), None, "{name}");
    }
}
