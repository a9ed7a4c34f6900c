package dev.logwright.runtime;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * A file system, with no more promises than real ones keep.
 *
 * <ul>
 *   <li>Whatever has returned survives the death of the process.
 *   <li>Only what was synced survives the loss of power: a file's bytes by {@link DiskFile#sync}, and its name (made,
 *       renamed or deleted) by {@link #syncDirectory} on its parent. Anything else may be lost, in part and in any
 *       order.
 *   <li>Windows cannot rename or delete an open file, or a directory that holds one. Close it first.
 * </ul>
 *
 * <p>A disk and its files may be used from offloaded work as well as from the loop.
 */
public interface Disk {
    /** Opens a file for reading and writing, and makes it, empty, if it is missing. */
    DiskFile open(Path file) throws IOException;

    /** Opens an existing file for reading alone. */
    DiskFile openReadOnly(Path file) throws IOException;

    boolean exists(Path path);

    boolean isDirectory(Path path);

    /** Returns what a directory holds, sorted by name. */
    List<Path> list(Path directory) throws IOException;

    /** Makes a directory, and any missing parents. */
    void createDirectories(Path directory) throws IOException;

    /** Renames a file or directory within its parent, in one step. A file replaces any file of the new name. */
    void rename(Path from, Path to) throws IOException;

    /** Deletes a file or an empty directory, if it exists. */
    void delete(Path path) throws IOException;

    /** Makes the names in a directory survive a loss of power. Slow: offload it. */
    void syncDirectory(Path directory) throws IOException;

    /**
     * Takes an exclusive lock on a file, made if missing, until the result is closed or the process dies.
     *
     * @throws AlreadyLockedException if someone holds it
     */
    Closeable lock(Path file) throws IOException;
}
