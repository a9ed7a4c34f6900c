package dev.logwright.runtime.simulated;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Finds inodes by path. Relative paths start at the root too, so that no run depends on the working directory. */
final class FileTree {
    private final DirectoryInode root = new DirectoryInode();

    static String nameOf(Path path) {
        return String.valueOf(path.normalize().getFileName());
    }

    static Path parentOf(Path path) {
        Path parent = path.normalize().getParent();
        return parent == null ? Path.of("") : parent;
    }

    DirectoryInode root() {
        return root;
    }

    @Nullable
    Inode find(Path path) {
        Inode inode = root;
        for (Path part : path.normalize()) {
            String name = part.toString();
            if (!name.isEmpty()) {
                inode = inode instanceof DirectoryInode directory ? directory.get(name) : null;
            }
        }
        return inode;
    }

    Inode existing(Path path) throws IOException {
        Inode inode = find(path);
        if (inode == null) {
            throw new NoSuchFileException(path.toString());
        }
        return inode;
    }

    FileInode file(Path path) throws IOException {
        if (existing(path) instanceof FileInode file) {
            return file;
        }
        throw new FileSystemException(path.toString(), null, "Is a directory");
    }

    DirectoryInode directory(Path path) throws IOException {
        if (existing(path) instanceof DirectoryInode directory) {
            return directory;
        }
        throw new NotDirectoryException(path.toString());
    }

    DirectoryInode parent(Path path) throws IOException {
        return directory(parentOf(path));
    }
}
