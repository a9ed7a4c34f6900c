package dev.logwright.storage;

import java.io.IOException;
import java.nio.file.Path;

/** A file no longer holds what was durably put there. No crash can explain that, so it is never repaired unasked. */
final class DamageException extends IOException {
    DamageException(Path file, String problem) {
        super(file + " " + problem);
    }
}
