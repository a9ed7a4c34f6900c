package dev.logwright.cli.tools.perf;

import java.io.PrintWriter;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Hears of each acknowledgement, on whichever thread it comes, and prints the figures. */
final class ProduceReport {
    private final PrintWriter out;
    private final long intervalNanos;
    private final Sends all;
    private Sends window;
    private @Nullable Sends steady;

    ProduceReport(PrintWriter out, long intervalMillis, long now) {
        this.out = out;
        intervalNanos = TimeUnit.MILLISECONDS.toNanos(intervalMillis);
        all = new Sends(now);
        window = new Sends(now);
    }

    synchronized void endWarmUp(long now) {
        steady = new Sends(now);
    }

    synchronized void acknowledged(int bytes, long sentAt, long now) {
        all.add(bytes, now - sentAt);
        window.add(bytes, now - sentAt);
        if (steady != null && steady.nanosUntil(sentAt) >= 0) {
            steady.add(bytes, now - sentAt);
        }
        if (window.nanosUntil(now) >= intervalNanos) {
            out.println(window.brief(now));
            window = new Sends(now);
        }
    }

    synchronized void finish(long now) {
        out.println(all.full("records", now));
        if (steady != null) {
            out.println(steady.full("steady state records", now));
        }
    }
}
