package dev.logwright.storage;

import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Small steps on a {@link Disk}. A file that merely cannot be opened gives a {@link RefusedException}, since nothing
 * has changed and the log can carry on.
 */
final class Disks {
    private Disks() {}

    /** Opens a file that must be there. {@link Disk#open} alone would hide its loss by making an empty one. */
    static DiskFile openExisting(Disk disk, Path file) throws IOException {
        if (!disk.exists(file)) {
            throw new DamageException(file, "is missing");
        }
        return open(disk, file);
    }

    static DiskFile openToRead(Disk disk, Path file) throws RefusedException {
        try {
            return disk.openReadOnly(file);
        } catch (IOException e) {
            throw new RefusedException(e);
        }
    }

    /** Opens a new, empty file in the place of any of that name. */
    static DiskFile create(Disk disk, Path file) throws IOException {
        if (disk.exists(file)) {
            disk.delete(file);
        }
        return open(disk, file);
    }

    /** A sync covers the file's writes through any handle, so this need not borrow the loop's. */
    static void sync(Disk disk, Path file) throws IOException {
        try (DiskFile open = openExisting(disk, file)) {
            open.sync();
        }
    }

    static void deleteTree(Disk disk, Path path) throws IOException {
        if (disk.isDirectory(path)) {
            for (Path child : disk.list(path)) {
                deleteTree(disk, child);
            }
        }
        disk.delete(path);
    }

    static Path parent(Path path) {
        Path parent = path.getParent();
        return parent == null ? path.resolveSibling(".") : parent;
    }

    static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    private static DiskFile open(Disk disk, Path file) throws RefusedException {
        try {
            return disk.open(file);
        } catch (IOException e) {
            throw new RefusedException(e);
        }
    }
}
