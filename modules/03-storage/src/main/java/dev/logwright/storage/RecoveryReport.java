package dev.logwright.storage;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What opening a log took. After a clean close there is nothing to report.
 *
 * @param verifiedBytes how much was read and checked against its checksums
 * @param cutBytes how much was removed as the remains of interrupted writes
 * @param repairs one sentence for each file that was cut, rebuilt, put in place or removed
 */
public record RecoveryReport(long verifiedBytes, long cutBytes, List<String> repairs) {
    static final RecoveryReport NOTHING = new RecoveryReport(0, 0, List.of());

    public RecoveryReport {
        repairs = List.copyOf(repairs);
    }

    /** Gathers a report as recovery goes. */
    static final class Builder {
        private final List<String> repairs = new ArrayList<>();
        private long verifiedBytes;
        private long cutBytes;

        void verified(long bytes) {
            verifiedBytes += bytes;
        }

        void cut(Path file, long bytes, String why) {
            cutBytes += bytes;
            repaired("cut " + bytes + " bytes from " + file.getFileName() + ": " + why);
        }

        void repaired(String what) {
            repairs.add(what);
        }

        RecoveryReport build() {
            return new RecoveryReport(verifiedBytes, cutBytes, repairs);
        }
    }
}
