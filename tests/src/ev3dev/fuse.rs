//! Serves a [`Platform`] as a file system that behaves as sysfs does: nothing is cached, a read
//! from the start takes a fresh value, and each write is one whole value.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, UNIX_EPOCH};

use fuser::{
    Errno, FileAttr, FileHandle, FileType, Filesystem, FopenFlags, Generation, INodeNo, LockOwner,
    OpenAccMode, OpenFlags, ReplyAttr, ReplyData, ReplyDirectory, ReplyEntry, ReplyOpen,
    ReplyWrite, Request, WriteFlags,
};

use super::platform::Platform;

const FOLDER: u16 = 0o755;
const GROUP_READS: u16 = 0o040;
const GROUP_WRITES: u16 = 0o020;

pub(super) struct Fuse {
    platform: Arc<Mutex<Platform>>,
    /// Every path that has been seen. A node's inode number is its index plus one.
    nodes: Mutex<Vec<Node>>,
}

struct Node {
    path: PathBuf,
    mode: u16,
    /// The value that is being read.
    value: Vec<u8>,
}

impl Fuse {
    pub(super) fn new(platform: Arc<Mutex<Platform>>) -> Self {
        let root = Node { path: PathBuf::new(), mode: FOLDER, value: Vec::new() };
        Self { platform, nodes: Mutex::new(vec![root]) }
    }

    fn with<T>(&self, inode: INodeNo, act: impl FnOnce(&mut Node, &mut Platform) -> T) -> T {
        let node = &mut self.nodes.lock().unwrap()[inode.0 as usize - 1];
        act(node, &mut self.platform.lock().unwrap())
    }

    /// The group may not write to a new device until udev has come round to it.
    fn mode(&self, inode: INodeNo) -> u16 {
        self.with(inode, |node, platform| {
            if platform.udev_has_granted(&node.path) {
                node.mode
            } else {
                node.mode & !GROUP_WRITES
            }
        })
    }

    /// The paths and modes of what a folder holds now.
    fn children(&self, folder: INodeNo) -> BTreeMap<PathBuf, u16> {
        self.with(folder, |folder, platform| {
            let child = |(file, mode): (String, u16)| {
                let mut parts = Path::new(&file).strip_prefix(&folder.path).ok()?.iter();
                let path = folder.path.join(parts.next()?);
                Some((path, if parts.next().is_some() { FOLDER } else { mode }))
            };
            platform.files().into_iter().filter_map(child).collect()
        })
    }

    fn inode(&self, path: &Path, mode: u16) -> INodeNo {
        let mut nodes = self.nodes.lock().unwrap();
        let index = nodes.iter().position(|node| node.path == path).unwrap_or_else(|| {
            nodes.push(Node { path: path.to_owned(), mode, value: Vec::new() });
            nodes.len() - 1
        });
        INodeNo(index as u64 + 1)
    }
}

fn attributes(ino: INodeNo, mode: u16) -> FileAttr {
    FileAttr {
        ino,
        size: 4096,
        blocks: 0,
        atime: UNIX_EPOCH,
        mtime: UNIX_EPOCH,
        ctime: UNIX_EPOCH,
        crtime: UNIX_EPOCH,
        kind: if mode == FOLDER { FileType::Directory } else { FileType::RegularFile },
        perm: mode,
        nlink: 1,
        uid: 0,
        gid: 0,
        rdev: 0,
        flags: 0,
        blksize: 4096,
    }
}

impl Filesystem for Fuse {
    fn lookup(&self, _: &Request, parent: INodeNo, name: &OsStr, reply: ReplyEntry) {
        match self.children(parent).into_iter().find(|(path, _)| path.ends_with(name)) {
            Some((path, mode)) => {
                let inode = self.inode(&path, mode);
                reply.entry(&Duration::ZERO, &attributes(inode, self.mode(inode)), Generation(0));
            }
            None => reply.error(Errno::ENOENT),
        }
    }

    fn getattr(&self, _: &Request, inode: INodeNo, _: Option<FileHandle>, reply: ReplyAttr) {
        reply.attr(&Duration::ZERO, &attributes(inode, self.mode(inode)));
    }

    fn readdir(
        &self,
        _: &Request,
        inode: INodeNo,
        _: FileHandle,
        from: u64,
        mut reply: ReplyDirectory,
    ) {
        for (next, (path, mode)) in (1..).zip(self.children(inode)).skip(from as usize) {
            let FileAttr { ino, kind, .. } = attributes(self.inode(&path, mode), mode);
            if reply.add(ino, next, kind, path.file_name().unwrap_or_default()) {
                break;
            }
        }
        reply.ok();
    }

    fn open(&self, _: &Request, inode: INodeNo, flags: OpenFlags, _: bool, reply: ReplyOpen) {
        let (reads, writes) = match flags.acc_mode() {
            OpenAccMode::O_RDONLY => (true, false),
            OpenAccMode::O_WRONLY => (false, true),
            OpenAccMode::O_RDWR => (true, true),
        };
        let mode = self.mode(inode);
        if (!reads || mode & GROUP_READS != 0) && (!writes || mode & GROUP_WRITES != 0) {
            reply.opened(FileHandle(0), FopenFlags::FOPEN_DIRECT_IO);
        } else {
            reply.error(Errno::EACCES);
        }
    }

    fn read(
        &self,
        _: &Request,
        inode: INodeNo,
        _: FileHandle,
        offset: u64,
        size: u32,
        _: OpenFlags,
        _: Option<LockOwner>,
        reply: ReplyData,
    ) {
        self.with(inode, |node, platform| {
            // A device has no place to seek to.
            let offset = if node.path.starts_with("dev") { 0 } else { offset as usize };
            if offset == 0 {
                match platform.read(&node.path) {
                    Ok(value) => node.value = value,
                    Err(errno) => return reply.error(errno),
                }
            }
            let rest = node.value.get(offset..).unwrap_or_default();
            reply.data(&rest[..rest.len().min(size as usize)]);
        });
    }

    fn write(
        &self,
        _: &Request,
        inode: INodeNo,
        _: FileHandle,
        _: u64,
        data: &[u8],
        _: WriteFlags,
        _: OpenFlags,
        _: Option<LockOwner>,
        reply: ReplyWrite,
    ) {
        let text = String::from_utf8_lossy(data);
        let value = text.strip_suffix('\n').unwrap_or(&text);
        match self.with(inode, |node, platform| platform.write(&node.path, value)) {
            Ok(()) => reply.written(data.len() as u32),
            Err(errno) => reply.error(errno),
        }
    }
}
