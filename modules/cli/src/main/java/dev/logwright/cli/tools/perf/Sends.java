package dev.logwright.cli.tools.perf;

import java.util.Locale;
import org.HdrHistogram.Histogram;

/** The acknowledged sends of one stretch of a run. Every latency counts, to three significant digits. */
final class Sends {
    private static final int DIGITS = 3;
    private static final double NANOS_PER_MILLI = 1e6;

    private final Histogram latencies = new Histogram(DIGITS);
    private final Tally tally = new Tally();
    private final long startNanos;

    Sends(long startNanos) {
        this.startNanos = startNanos;
    }

    void add(int bytes, long latencyNanos) {
        tally.add(bytes);
        latencies.recordValue(latencyNanos);
    }

    long nanosUntil(long now) {
        return now - startNanos;
    }

    String brief(long now) {
        return rates("records", now) + ".";
    }

    String full(String noun, long now) {
        return rates(noun, now)
                + String.format(
                        Locale.ROOT,
                        ", %.2f ms 50th, %.2f ms 95th, %.2f ms 99th, %.2f ms 99.9th.",
                        percentile(50),
                        percentile(95),
                        percentile(99),
                        percentile(99.9));
    }

    private String rates(String noun, long now) {
        return String.format(
                Locale.ROOT,
                "%d %s sent, %.1f records/sec (%.2f MB/sec), %.2f ms avg latency, %.2f ms max latency",
                tally.records(),
                noun,
                tally.recordsPerSecond(nanosUntil(now)),
                tally.megabytesPerSecond(nanosUntil(now)),
                latencies.getMean() / NANOS_PER_MILLI,
                latencies.getMaxValue() / NANOS_PER_MILLI);
    }

    private double percentile(double percent) {
        return latencies.getValueAtPercentile(percent) / NANOS_PER_MILLI;
    }
}
