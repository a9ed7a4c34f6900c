package dev.logwright.cli.tools.perf;

import org.jspecify.annotations.Nullable;

/** Records and bytes since some moment, and the rates that follow. */
final class Tally {
    private static final double MEGABYTE = 1 << 20;
    private static final double NANOS_PER_SECOND = 1e9;

    private long records;
    private long bytes;

    void add(long size) {
        records++;
        bytes += size;
    }

    long records() {
        return records;
    }

    double megabytes() {
        return bytes / MEGABYTE;
    }

    double recordsPerSecond(long nanos) {
        return records * NANOS_PER_SECOND / Math.max(1, nanos);
    }

    double megabytesPerSecond(long nanos) {
        return megabytes() * NANOS_PER_SECOND / Math.max(1, nanos);
    }

    static int size(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }
}
