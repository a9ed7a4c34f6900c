package dev.logwright.runtime.simulated;

import dev.logwright.runtime.AlreadyLockedException;
import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import dev.logwright.runtime.simulated.SimulatedFile.Mode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/**
 * A file system in memory, for one thread, that keeps the promises of {@link Disk} and no others. It starts with an
 * empty root directory. One disk outlives many processes: after {@link #killProcess} or {@link #losePower}, open the
 * files again and see what recovery makes of them.
 */
public final class SimulatedDisk implements Disk {
    private static final long UNLIMITED = Long.MAX_VALUE;

    private final FileTree tree = new FileTree();
    private final DiskFaults faults = new DiskFaults();
    private final Set<SimulatedFile> handles = new LinkedHashSet<>();
    private final RandomGenerator random;
    private long capacity = UNLIMITED;
    private boolean windowsRules = true;

    public SimulatedDisk(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Ends the process. Its handles and locks die, and all that it wrote lives on in the page cache, still unsynced. */
    public void killProcess() {
        handles.clear();
        faults.startNewProcess();
    }

    /**
     * Ends the process and empties the page cache. Each unsynced write may be kept, lost, torn, zeroed or garbled, and
     * each unsynced truncation, creation, rename and deletion may be kept or lost. No other byte changes.
     */
    public void losePower() {
        killProcess();
        tree.root().losePower(random);
    }

    /** The worst that {@link #losePower} can do: only what was synced is left. */
    public void loseEverythingUnsynced() {
        killProcess();
        tree.root().dropUnsynced();
    }

    /** Syncs every file and directory, as the operating system does in its own time. */
    public void syncEverything() {
        tree.root().syncDeeply();
    }

    /** Returns the controls for failing operations, and for crashing in the middle of a procedure. */
    public DiskFaults faults() {
        return faults;
    }

    /** Bounds {@link #usedBytes}. A write past the bound stores what fits, and then fails. */
    public void setCapacity(long bytes) {
        capacity = bytes;
    }

    /** Returns the sum of all files' sizes. */
    public long usedBytes() {
        return tree.root().usedBytes();
    }

    /** Says whether to refuse to rename, replace or delete what is open. A new disk does. */
    public void setWindowsRules(boolean enforced) {
        windowsRules = enforced;
    }

    /** Inverts one byte of a file for good, whether or not it was synced, as a decaying disk might. */
    public void flipByte(Path file, long position) throws IOException {
        FileInode inode = tree.file(file);
        if (position < 0 || position >= inode.size()) {
            throw new IllegalArgumentException(file + " has no byte " + position);
        }
        inode.flip((int) position);
    }

    /** Returns the path by which each open handle or lock was opened, so that a test can look for leaks. */
    public List<Path> openFiles() {
        return handles.stream().map(SimulatedFile::path).toList();
    }

    @Override
    public DiskFile open(Path file) throws IOException {
        return newHandle(file, openOrCreate(file), Mode.WRITE);
    }

    @Override
    public DiskFile openReadOnly(Path file) throws IOException {
        faults.check(DiskOperation.OPEN, file);
        return newHandle(file, tree.file(file), Mode.READ);
    }

    @Override
    public boolean exists(Path path) {
        return tree.find(path) != null;
    }

    @Override
    public boolean isDirectory(Path path) {
        return tree.find(path) instanceof DirectoryInode;
    }

    @Override
    public List<Path> list(Path directory) throws IOException {
        faults.check(DiskOperation.LIST, directory);
        return tree.directory(directory).names().stream()
                .map(directory::resolve)
                .toList();
    }

    @Override
    public void createDirectories(Path directory) throws IOException {
        if (!exists(directory)) {
            createDirectories(FileTree.parentOf(directory));
            create(directory, new DirectoryInode());
        } else if (!isDirectory(directory)) {
            throw new FileAlreadyExistsException(directory.toString());
        }
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        faults.check(DiskOperation.RENAME, from);
        Inode moved = tree.existing(from);
        if (tree.parent(from) != tree.parent(to)) {
            throw new IllegalArgumentException("cannot rename " + from + " into another directory, as " + to);
        }
        checkNotInUse(from, moved);
        Inode replaced = tree.find(to);
        if (replaced != null && replaced != moved) {
            if (moved instanceof DirectoryInode || replaced instanceof DirectoryInode) {
                throw new FileAlreadyExistsException(to.toString());
            }
            checkNotInUse(to, replaced);
        }
        tree.parent(from).rename(FileTree.nameOf(from), FileTree.nameOf(to));
    }

    @Override
    public void delete(Path path) throws IOException {
        faults.check(DiskOperation.DELETE, path);
        Inode inode = tree.find(path);
        if (inode instanceof DirectoryInode directory && !directory.names().isEmpty()) {
            throw new DirectoryNotEmptyException(path.toString());
        }
        if (inode != null) {
            checkNotInUse(path, inode);
            tree.parent(path).delete(FileTree.nameOf(path));
        }
    }

    @Override
    public void syncDirectory(Path directory) throws IOException {
        faults.check(DiskOperation.SYNC_DIRECTORY, directory);
        tree.directory(directory).sync();
    }

    @Override
    public Closeable lock(Path file) throws IOException {
        FileInode inode = openOrCreate(file);
        if (handles.stream().anyMatch(handle -> handle.locks(inode))) {
            throw new AlreadyLockedException(file);
        }
        return newHandle(file, inode, Mode.LOCK);
    }

    boolean isOpen(SimulatedFile handle) {
        return handles.contains(handle);
    }

    void release(SimulatedFile handle) {
        handles.remove(handle);
    }

    /** Returns how many of a write's bytes there is room for, if it begins {@code pastEnd} bytes after its file ends. */
    int howManyFit(int count, long pastEnd) {
        if (capacity == UNLIMITED) {
            return count;
        }
        long free = Math.max(0, capacity - usedBytes());
        return (int) Math.max(0, Math.min(count, free - pastEnd));
    }

    /** Chooses how many of its bytes a failing write leaves behind. */
    int somePartOf(int count) {
        return random.nextInt(count + 1);
    }

    private FileInode openOrCreate(Path file) throws IOException {
        if (exists(file)) {
            faults.check(DiskOperation.OPEN, file);
        } else {
            create(file, new FileInode());
        }
        return tree.file(file);
    }

    private void create(Path path, Inode inode) throws IOException {
        faults.check(DiskOperation.CREATE, path);
        tree.parent(path).create(FileTree.nameOf(path), inode);
    }

    private SimulatedFile newHandle(Path file, FileInode inode, Mode mode) {
        var handle = new SimulatedFile(this, file, inode, mode);
        handles.add(handle);
        return handle;
    }

    private void checkNotInUse(Path path, Inode inode) throws IOException {
        for (SimulatedFile handle : handles) {
            if (windowsRules && handle.isWithin(inode)) {
                throw new FileSystemException(
                        path.toString(), null, "Windows would refuse this, because " + handle.path() + " is open");
            }
        }
    }
}
