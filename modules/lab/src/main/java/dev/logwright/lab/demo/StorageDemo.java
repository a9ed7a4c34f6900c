package dev.logwright.lab.demo;

import dev.logwright.storage.CleanerPolicy;
import dev.logwright.storage.CleanupPolicy;
import dev.logwright.storage.LogConfig;
import dev.logwright.storage.RecoveryReport;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Chapter 3: the shop's orders on a disk that fails. */
final class StorageDemo implements ChapterDemo {
    private static final List<String> CUSTOMERS = List.of("alice", "carol", "dave");
    private static final long HOUR = 3_600_000;
    private static final long SEED = 2;
    private static final int ORDERS = 30;
    private static final LogConfig SMALL = LogConfig.DEFAULT.withSegments(1_000, Long.MAX_VALUE, 200);

    @Override
    public void run(DemoContext context) throws IOException {
        Narrator narrator = context.narrator();
        narrator.title("Chapter 3: storage");
        narrator.say("This is the broker's own log. Its disk and clock are simulated, so that we can cut the power.");
        var orders = new DemoLog(SMALL, SEED);
        for (int order = 0; order < ORDERS; order++) {
            place(orders, order);
            orders.loop().advance(HOUR - orders.loop().wallMillis() % HOUR);
        }
        segments(narrator, orders);
        lookups(narrator, orders);
        crashes(narrator);
        retention(narrator, orders);
        compaction(narrator);
        narrator.heading("What this cannot do yet");
        narrator.say(
                "Serve anyone else. Only code in this process can call this log. Chapter 4 gives other programs a language in which to ask for its bytes.");
    }

    private static void segments(Narrator narrator, DemoLog orders) throws IOException {
        narrator.heading("Batches in segments");
        narrator.say(
                "%d orders arrive, one an hour and each in its own batch. A segment may hold %,d bytes.",
                ORDERS, SMALL.segmentBytes());
        List<List<?>> rows = new ArrayList<>();
        for (Path file : orders.files(".log")) {
            ByteBuffer bytes = orders.bytesOf(file);
            List<RecordBatch> batches = RecordBatch.split(bytes);
            String offsets = batches.get(0).baseOffset() + " to "
                    + batches.get(batches.size() - 1).lastOffset();
            rows.add(List.of(String.valueOf(file.getFileName()), bytes.remaining(), offsets));
        }
        narrator.table(List.of("file", "bytes", "offsets"), rows);
    }

    private static void lookups(Narrator narrator, DemoLog orders) throws IOException {
        narrator.heading("Finding an offset, and a time");
        narrator.say("The second segment's indexes know only a few of its batches.");
        ByteBuffer offsets = orders.bytesOf(orders.files(".index").get(1));
        ByteBuffer times = orders.bytesOf(orders.files(".timeindex").get(1));
        long base = RecordBatch.split(orders.bytesOf(orders.files(".log").get(1)))
                .get(0)
                .baseOffset();
        List<List<?>> rows = new ArrayList<>();
        while (offsets.hasRemaining() && times.hasRemaining()) {
            rows.add(List.of(
                    base + offsets.getInt(),
                    offsets.getInt(),
                    Instant.ofEpochMilli(times.getLong()),
                    base + times.getInt()));
        }
        narrator.table(List.of(".index: offset", "position", ".timeindex: time", "offset"), rows);
        Instant time = Instant.parse("2024-01-01T18:30:00Z");
        long found =
                orders.log().offsetForTime(time.toEpochMilli()).orElseThrow().offset();
        narrator.say(
                "The first record since %s is at offset %d. Reading there gives %s.",
                time, found, orders.read(found).get(0));
    }

    private static void crashes(Narrator narrator) throws IOException {
        narrator.heading("Crashes");
        narrator.say("Three times over, a new log acknowledges %d orders, crashes and recovers.", ORDERS);
        narrator.table(
                List.of("crash", "flush.messages", "bytes verified", "bytes cut", "orders left"),
                List.of(crash(false, Long.MAX_VALUE), crash(true, Long.MAX_VALUE), crash(true, 1)));
        narrator.say("Whatever is left is a prefix of what was written. Only a sync decides how long a prefix.");
    }

    private static List<?> crash(boolean powerFails, long flushMessages) throws IOException {
        var orders = new DemoLog(LogConfig.DEFAULT.withFlush(flushMessages, Long.MAX_VALUE), SEED);
        for (int order = 0; order < ORDERS; order++) {
            place(orders, order);
        }
        orders.crashAndRestart(powerFails);
        RecoveryReport report = orders.log().recoveryReport();
        return List.of(
                powerFails ? "the power fails" : "the process is killed",
                flushMessages == Long.MAX_VALUE ? "default" : String.valueOf(flushMessages),
                report.verifiedBytes(),
                report.cutBytes(),
                orders.read(0).size());
    }

    private static void retention(Narrator narrator, DemoLog orders) {
        narrator.heading("Retention");
        int hours = 10;
        orders.log().reconfigure(SMALL.withRetention(hours * HOUR, -1));
        orders.loop().await(orders.log().applyRetention(Long.MAX_VALUE));
        long start = orders.log().startOffset();
        narrator.say(
                "With retention.ms set to %d hours, the log of %d orders now starts at offset %d. That order is %d hours old, but it shares a segment with younger ones.",
                hours, ORDERS, start, ORDERS - start);
    }

    private static void compaction(Narrator narrator) throws IOException {
        narrator.heading("Compaction");
        narrator.say("Another topic holds each customer's address. Carol closes her account, with a tombstone.");
        var addresses = new DemoLog(
                SMALL.withSegments(1, Long.MAX_VALUE, 0).withCleanup(CleanupPolicy.COMPACT, 24 * HOUR, 0, 0), SEED);
        addresses.append("alice", "Oslo");
        addresses.append("carol", "Lima");
        addresses.append("alice", "Pune");
        addresses.append("carol", null);
        addresses.append("dave", "Kiel");
        List<List<?>> rows = new ArrayList<>();
        rows.add(List.of("as written", String.join(" ", addresses.read(0))));
        for (String when : List.of("compacted", "a day later")) {
            addresses.loop().await(addresses.log().compact(CleanerPolicy.upTo(Long.MAX_VALUE)));
            rows.add(List.of(when, String.join(" ", addresses.read(0))));
            addresses.loop().advance(24 * HOUR);
        }
        narrator.table(List.of("when", "offset:key=value"), rows);
    }

    private static void place(DemoLog orders, int order) {
        orders.append(CUSTOMERS.get(order % CUSTOMERS.size()), "order-" + order);
    }
}
