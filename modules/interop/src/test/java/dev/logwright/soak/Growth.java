package dev.logwright.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Whether a broker grew. The first fifth of the readings is its warm-up, in which it loads classes and fills what expires
 * later. The median of the second fifth is compared with that of the last, so that no single reading decides.
 */
final class Growth {
    static final int FEWEST_READINGS = 5;

    /** The logs that are kept whole gain segments, and a rare fault may be the first to load some class. */
    private static final int HEAP_KIB = 512;

    /** The JVM's compiler threads come and go, as does the one that closes a ZooKeeper session. */
    private static final int THREADS = 2;

    /** Each client that lasts may or may not have a connection to this broker, depending on what it leads. */
    private static final int DESCRIPTORS = 8;

    /** What docs/reference/data-directory.md promises: 512, and a few more while it syncs or compacts. */
    private static final int MOST_LOG_FILES = 512 + 16;

    private final List<Footprint> readings;

    Growth(List<Footprint> readings) {
        assertThat(readings).hasSizeGreaterThanOrEqualTo(FEWEST_READINGS);
        this.readings = readings;
    }

    Footprint early() {
        return median(readings.subList(fifth(), 2 * fifth()));
    }

    Footprint late() {
        return median(readings.subList(readings.size() - fifth(), readings.size()));
    }

    void assertNone() {
        assertThat(late().heapKib() - early().heapKib())
                .as("growth in KiB of heap")
                .isLessThanOrEqualTo(HEAP_KIB);
        assertThat(late().threads() - early().threads()).as("growth in threads").isLessThanOrEqualTo(THREADS);
        assertThat(late().descriptors() - early().descriptors())
                .as("growth in descriptors")
                .isLessThanOrEqualTo(DESCRIPTORS);
        assertThat(readings).as("open log files").allMatch(reading -> reading.logFiles() <= MOST_LOG_FILES);
    }

    private int fifth() {
        return readings.size() / 5;
    }

    private static Footprint median(List<Footprint> part) {
        return new Footprint(
                median(part, Footprint::heapKib),
                median(part, Footprint::threads),
                median(part, Footprint::logFiles),
                median(part, Footprint::descriptors));
    }

    private static long median(List<Footprint> part, ToLongFunction<Footprint> figure) {
        return part.stream().mapToLong(figure).sorted().toArray()[part.size() / 2];
    }
}
