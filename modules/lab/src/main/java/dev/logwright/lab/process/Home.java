package dev.logwright.lab.process;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** The working directory of a child process. It holds the process's log, and a file that is locked while it lives. */
public record Home(Path directory) {
    /** A child is given this relative path, so that a comma in its home's path is not read as a list of directories. */
    static final String DATA = "data";

    /** Keeps this process's own lock from the garbage collector, which would close its file. */
    private static final AtomicReference<FileLock> HELD = new AtomicReference<>();

    /** Returns the file that gathers the standard error of every process that has lived here. */
    public Path log() {
        return directory.resolve("process.log");
    }

    /** Returns the directory that a broker or ZooKeeper stores its data in. */
    public Path data() {
        return directory.resolve(DATA);
    }

    /** Tells whether a process lives here. That process must not ask: closing the file again would drop its lock. */
    public boolean isOccupied() throws IOException {
        // A shared lock keeps two processes that ask from seeing each other. Two threads must take turns.
        synchronized (Home.class) {
            try (FileChannel file = FileChannel.open(lockFile(), READ)) {
                return file.tryLock(0, Long.MAX_VALUE, true) == null;
            } catch (NoSuchFileException neverOccupied) {
                return false;
            }
        }
    }

    /** Moves this process into its working directory for the rest of its life, shutdown hooks included. */
    static void occupyWorkingDirectory(String whenOccupied) throws IOException, InterruptedException {
        FileChannel file = FileChannel.open(new Home(Path.of("")).lockFile(), CREATE, WRITE);
        // Whoever asks isOccupied holds the lock for an instant, so one refusal proves nothing.
        HELD.set(Poll.until(Duration.ofSeconds(1), () -> Optional.ofNullable(file.tryLock()))
                .orElseThrow(() -> new LabException(whenOccupied)));
    }

    private Path lockFile() {
        return directory.resolve("process.lock");
    }
}
