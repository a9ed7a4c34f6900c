package dev.logwright.storage;

import java.io.IOException;

/**
 * A failure that left everything as it was, as when the disk is full or the process is out of file handles. It is the
 * only kind after which a log stays online.
 */
final class RefusedException extends IOException {
    RefusedException(String message) {
        super(message);
    }

    RefusedException(IOException cause) {
        super(StorageException.describe(cause), cause);
    }
}
