package dev.logwright.cli.tools.perf;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.logwright.clients.ConsumerRebalanceListener;
import dev.logwright.pubsub.TopicPartition;
import java.io.PrintWriter;
import java.text.DateFormat;
import java.time.Instant;
import java.util.Collection;
import java.util.Date;
import java.util.Locale;

/** What a consumer has read, and how much of the time it spent waiting for its group, in Kafka's columns. */
final class ConsumeReport implements ConsumerRebalanceListener {
    private static final String COLUMNS = "data.consumed.in.MB, MB.sec, data.consumed.in.nMsg, nMsg.sec,"
            + " rebalance.time.ms, fetch.time.ms, fetch.MB.sec, fetch.nMsg.sec";

    /** One stretch of the run. */
    private static final class Stretch {
        final long startNanos = System.nanoTime();
        final Tally tally = new Tally();
        long rebalanceNanos;
    }

    private final PrintWriter out;
    private final DateFormat dates;
    private final boolean detailed;
    private final long intervalNanos;
    private final String startTime;
    private final Stretch all = new Stretch();
    private Stretch window = new Stretch();
    private long rebalancingSince = all.startNanos;
    private long lastReadNanos = all.startNanos;
    private boolean rebalancing = true;

    ConsumeReport(PrintWriter out, DateFormat dates, boolean detailed, long intervalMillis) {
        this.out = out;
        this.dates = dates;
        this.detailed = detailed;
        intervalNanos = MILLISECONDS.toNanos(intervalMillis);
        startTime = time(all.startNanos);
    }

    void printHeader() {
        out.println((detailed ? "time, threadId, " : "start.time, end.time, ") + COLUMNS);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        if (!rebalancing) {
            rebalancing = true;
            rebalancingSince = System.nanoTime();
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        if (rebalancing) {
            rebalancing = false;
            long nanos = System.nanoTime() - rebalancingSince;
            all.rebalanceNanos += nanos;
            window.rebalanceNanos += nanos;
        }
    }

    void add(int bytes) {
        all.tally.add(bytes);
        window.tally.add(bytes);
    }

    /** Call it after each poll that gave records. */
    void polled() {
        lastReadNanos = System.nanoTime();
        if (detailed && lastReadNanos - window.startNanos >= intervalNanos) {
            printWindow();
        }
    }

    long records() {
        return all.tally.records();
    }

    long idleMillis() {
        return NANOSECONDS.toMillis(System.nanoTime() - lastReadNanos);
    }

    /** The run ends at its last record, so that waiting in vain for more does not lower the rates. */
    void finish() {
        if (!detailed) {
            out.println(startTime + ", " + time(lastReadNanos) + figures(all));
        } else if (window.tally.records() > 0) {
            printWindow();
        }
    }

    private void printWindow() {
        out.println(time(lastReadNanos) + ", 0" + figures(window));
        window = new Stretch();
    }

    /** As in Kafka, the amounts are totals so far and the rates are the stretch's own. */
    private String figures(Stretch stretch) {
        long nanos = lastReadNanos - stretch.startNanos;
        long fetchNanos = Math.max(0, nanos - stretch.rebalanceNanos);
        return String.format(
                Locale.ROOT,
                ", %.4f, %.4f, %d, %.4f, %d, %d, %.4f, %.4f",
                all.tally.megabytes(),
                stretch.tally.megabytesPerSecond(nanos),
                all.tally.records(),
                stretch.tally.recordsPerSecond(nanos),
                NANOSECONDS.toMillis(stretch.rebalanceNanos),
                NANOSECONDS.toMillis(fetchNanos),
                stretch.tally.megabytesPerSecond(fetchNanos),
                stretch.tally.recordsPerSecond(fetchNanos));
    }

    private String time(long nanos) {
        return dates.format(Date.from(Instant.now().minusNanos(System.nanoTime() - nanos)));
    }
}
