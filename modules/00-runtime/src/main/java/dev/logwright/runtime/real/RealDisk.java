package dev.logwright.runtime.real;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.logwright.runtime.AlreadyLockedException;
import dev.logwright.runtime.Disk;
import dev.logwright.runtime.DiskFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The machine's file system. */
public final class RealDisk implements Disk {
    /** Windows cannot open a directory, and so cannot sync one. */
    private static final boolean CAN_SYNC_DIRECTORIES =
            !System.getProperty("os.name", "").startsWith("Windows");

    /**
     * The locks that this process holds. On Unix, closing any channel to a file drops the process's lock on it, so a
     * second attempt must be refused before it opens one.
     */
    private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

    /** The files and locks that were opened here and have not been closed. */
    private final Set<Closeable> held = ConcurrentHashMap.newKeySet();

    @Override
    public DiskFile open(Path file) throws IOException {
        return hold(new RealFile(file, FileChannel.open(file, CREATE, READ, WRITE), held::remove));
    }

    @Override
    public DiskFile openReadOnly(Path file) throws IOException {
        return hold(new RealFile(file, FileChannel.open(file, READ), held::remove));
    }

    @Override
    public boolean exists(Path path) {
        return Files.exists(path);
    }

    @Override
    public boolean isDirectory(Path path) {
        return Files.isDirectory(path);
    }

    @Override
    public List<Path> list(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.sorted(Comparator.comparing(Path::toString)).toList();
        }
    }

    @Override
    public void createDirectories(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            Files.createDirectories(directory);
        }
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(Path path) throws IOException {
        Files.deleteIfExists(path);
    }

    @Override
    public void syncDirectory(Path directory) throws IOException {
        if (CAN_SYNC_DIRECTORIES) {
            try (FileChannel channel = FileChannel.open(directory, READ)) {
                channel.force(true);
            }
        }
    }

    @Override
    public Closeable lock(Path file) throws IOException {
        Path identity = file.toAbsolutePath().resolveSibling(".").toRealPath().resolve(file.getFileName());
        if (!LOCKED.add(identity)) {
            throw new AlreadyLockedException(file);
        }
        try {
            FileChannel channel = openLocked(file);
            return hold(new Closeable() {
                @Override
                public void close() throws IOException {
                    if (held.remove(this)) {
                        channel.close();
                        LOCKED.remove(identity);
                    }
                }
            });
        } catch (IOException e) {
            LOCKED.remove(identity);
            throw e;
        }
    }

    private static FileChannel openLocked(Path file) throws IOException {
        FileChannel channel = FileChannel.open(file, CREATE, WRITE);
        try {
            if (channel.tryLock() == null) {
                throw new AlreadyLockedException(file);
            }
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Does what the system does when a process ends: closes whatever is still open, and syncs nothing. */
    void releaseAll() {
        for (Closeable leftOpen : List.copyOf(held)) {
            try {
                leftOpen.close();
            } catch (IOException e) {
                // Its owner is gone, and was promised nothing about writes that it did not sync.
            }
        }
    }

    private <T extends Closeable> T hold(T opened) {
        held.add(opened);
        return opened;
    }
}
