package dev.logwright.runtime;

import java.io.IOException;
import java.nio.file.Path;

/** Someone else holds the lock that {@link Disk#lock} asked for. */
public final class AlreadyLockedException extends IOException {
    public AlreadyLockedException(Path file) {
        super(file + " is locked by another process");
    }
}
