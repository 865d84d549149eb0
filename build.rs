//! The binary carries these folders, so it is rebuilt when they change.

fn main() {
    println!("cargo::rerun-if-changed=sheets");
    println!("cargo::rerun-if-changed=examples");
    println!("cargo::rerun-if-changed=templates");
}
