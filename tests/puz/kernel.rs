//! Installing and starting the kernel. `tests/clients` talks to it through Jupyter's own client.

use serde_json::{Value, json};

use crate::support::{Folder, Run};

fn specification(folder: &Folder, data: &str) -> Value {
    serde_json::from_str(&folder.read(&format!("{data}/kernels/puz/kernel.json"))).unwrap()
}

#[test]
fn the_kernel_is_installed_where_jupyter_looks() {
    let folder = Folder::new();
    let install = |arguments: &[&str]| {
        let mut command = folder.command();
        command.args(["kernel", "install"]).args(arguments).env("JUPYTER_DATA_DIR", "my data");
        Run::of(&mut command, b"").output()
    };

    assert!(install(&["--prefix", "env"]).contains("env"));
    assert!(!folder.path("my data").exists());
    assert!(install(&[]).contains("my data"));
    let installed = specification(&folder, "my data");
    assert_eq!(installed, specification(&folder, "env/share/jupyter"));
    assert_eq!(installed["language"], "puz");
    assert!(std::path::Path::new(installed["argv"][0].as_str().unwrap()).is_absolute());
}

#[test]
fn the_flags_of_the_installation_are_those_of_each_kernel() {
    let folder = Folder::new();
    folder.puz(&["--timeout", "5", "kernel", "install", "-q", "--prefix", "."]).output();
    let words = specification(&folder, "share/jupyter")["argv"].clone();
    assert_eq!(words.as_array().unwrap()[1..4], ["--timeout=5", "--quiet", "kernel"]);
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    Folder::new().with("env", "").puz(&["kernel", "install", "--prefix", "env"]).fails(2, "env");
}

/// Installed kernels have this command in their `kernel.json`.
#[test]
fn a_bad_connection_file_is_explained() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let connection = |scheme| {
        json!({
            "transport": "tcp", "ip": "127.0.0.1", "key": "k", "signature_scheme": scheme,
            "shell_port": port, "control_port": 0, "stdin_port": 0, "iopub_port": 0, "hb_port": 0,
        })
    };
    let cases = [
        (json!({}), "missing field"),
        (connection("hmac-md5"), "hmac-md5"),
        (connection("hmac-sha256"), "cannot listen"),
    ];
    for (content, complaint) in cases {
        let folder = Folder::new().with("c.json", content.to_string()).with("kernel", "");
        folder.puz(&["kernel", "start", "--connection-file", "c.json"]).fails(2, complaint);
    }
}
