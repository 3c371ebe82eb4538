"""The crates that Cargo has downloaded or vendored, and Rust's standard library."""
