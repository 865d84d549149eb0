//! The host that tests use behaves as the real one does.

use fastloop_host::{Desktop, Entry, Host, Memory, path_from};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::mpsc::channel;
use std::time::Duration;

fn on_both(test: impl Fn(&dyn Host, &Path)) {
    test(&Desktop, tempfile::tempdir().unwrap().path());
    test(&Memory::default(), "/".as_ref());
}

#[test]
fn a_file_needs_its_folder_and_is_then_listed_read_and_removed() {
    on_both(|host, root| {
        let files = host.files();
        let folder = root.join("a/b");
        let file = folder.join("c.sheet");
        assert_eq!(files.write(&file, b"one").unwrap_err().kind(), ErrorKind::NotFound);
        files.make_folder(&folder).unwrap();
        files.write(&file, b"one").unwrap();
        assert!(matches!(files.entry(&file), Some(Entry::File(Some(_)))));
        assert_eq!(files.list(&folder).unwrap(), std::slice::from_ref(&file));
        assert_eq!(files.read(&file, 3).unwrap(), b"one");
        assert_eq!(files.read(&file, 2).unwrap_err().kind(), ErrorKind::FileTooLarge);
        assert_eq!(files.read(&folder, 3).unwrap_err().kind(), ErrorKind::IsADirectory);
        assert_eq!(path_from(files, &root.join("a/t.replay"), &file).unwrap(), "b/c.sheet");
        files.remove(&file).unwrap();
        assert_eq!(files.entry(&file), None);
    });
}

#[test]
fn a_claim_keeps_others_out_until_it_is_dropped() {
    on_both(|host, root| {
        let path = root.join("lock");
        let claim = host.claim(&path).unwrap();
        assert_eq!(host.claim(&path).unwrap_err().kind(), ErrorKind::WouldBlock);
        drop(claim);
        assert!(host.claim(&path).is_ok());
    });
}

#[test]
fn a_watch_hears_of_a_new_file() {
    on_both(|host, root| {
        let (sender, stirs) = channel();
        let _watch = host.watch(&[root.to_owned()], Box::new(move || sender.send(()).unwrap_or_default())).unwrap();
        host.files().write(&root.join("new"), b"").unwrap();
        stirs.recv_timeout(Duration::from_secs(60)).unwrap();
    });
}

#[test]
fn a_name_that_the_system_refuses_is_the_named_cause() {
    let error = fastloop_host::read_text(&fastloop_host::Disk, Path::new(&"?".repeat(300)), 1).unwrap_err();
    assert!(error.message.ends_with("is no path that this system allows"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn background_work_gives_way_to_the_thread_that_started_it() {
    const NICEST: i32 = 19;
    let niceness = || rustix::process::getpriority_process(None).unwrap();
    let before = niceness();
    let (sender, receiver) = channel();
    Desktop.spawn(Box::new(move || sender.send(niceness()).unwrap()));
    assert!(receiver.recv().unwrap() >= NICEST.min(before + 1));
    assert_eq!(niceness(), before);
}
