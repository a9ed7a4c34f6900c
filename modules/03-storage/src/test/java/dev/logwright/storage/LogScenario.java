package dev.logwright.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.FileRegion;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;

/**
 * Does things to a log and to its model alike. Nothing but a truncation is waited for, so each operation meets the
 * background work of the earlier ones at some arbitrary step, and so does each crash.
 */
final class LogScenario {
    enum Kind {
        APPEND,
        FLUSH,
        RETAIN,
        DELETE_RECORDS,
        COMPACT,
        TRUNCATE,
        HOLD_REGION,
        RELEASE_REGION,
        RUN_A_LITTLE,
        WAIT,
        FILL_DISK,
        EMPTY_DISK,
        CRASH_SOON,
        KILL,
        LOSE_POWER,
        REOPEN
    }

    /** An operation, and the seed of its details. */
    record Step(Kind kind, int details) {}

    private record Held(FileRegion region, ByteBuffer bytes) {}

    private static final long NONE = Long.MAX_VALUE;

    private final Machine machine;
    private final LogModel model = new LogModel();
    private final List<Held> held = new ArrayList<>();
    private SplittableRandom random = new SplittableRandom(0);
    private int nextValue;

    /** How far back an append or truncation that has not returned may leave the end. */
    private long uncertainFrom = NONE;

    LogScenario(LogConfig config, long seed) {
        machine = new Machine(config, seed);
    }

    void take(Step step) {
        random = new SplittableRandom(step.details());
        if (machine.crashesDuring(() -> perform(step.kind()))) {
            crash(random.nextBoolean());
        }
        assertThat(machine.log.offlineReason())
                .as("no crash or full disk counts as damage")
                .isEmpty();
        List<RecordBatch> batches = machine.batches();
        List<LogRecord> records = machine.records();
        model.check(machine.log, records);
        checkRead(batches);
        checkTimeLookup(records);
    }

    /** Ends with a clean close, after which there must be nothing to repair, and nothing left open. */
    void finish() {
        machine.disk.faults().clear();
        take(new Step(Kind.EMPTY_DISK, 0));
        while (!held.isEmpty()) {
            take(new Step(Kind.RELEASE_REGION, 0));
        }
        machine.stop();
        assertThat(machine.disk.openFiles()).isEmpty();
        machine.losePower();
        machine.start();
        assertThat(machine.log.recoveryReport()).isEqualTo(RecoveryReport.NOTHING);
        model.check(machine.log, machine.records());
    }

    private void perform(Kind kind) {
        Log log = machine.log;
        long offset = random.nextLong(log.startOffset(), log.endOffset() + 1);
        long late = random.nextBoolean() ? offset : log.endOffset();
        switch (kind) {
            case APPEND -> append();
            case FLUSH -> durableWhen(log.flush());
            case RETAIN -> {
                model.mayStartAt(late);
                begin(log.applyRetention(late));
            }
            case DELETE_RECORDS -> {
                model.mayStartAt(offset);
                begin(log.deleteRecordsBefore(offset));
            }
            case COMPACT -> {
                model.mayCompactUpTo(late);
                begin(log.compact(CleanerPolicy.upTo(late), random.nextInt(1, 8)));
            }
            case TRUNCATE -> truncate(offset);
            case HOLD_REGION -> hold(log.read(offset, Long.MAX_VALUE, 500, true));
            case RELEASE_REGION -> release();
            case RUN_A_LITTLE -> machine.loop.advance(random.nextInt(60));
            case WAIT -> machine.loop.advance(random.nextInt(40_000));
            case FILL_DISK -> setCapacity(machine.disk.usedBytes() + random.nextInt(400));
            case EMPTY_DISK -> setCapacity(Long.MAX_VALUE);
            case CRASH_SOON -> machine.disk.faults().crashAfter(random.nextInt(40));
            case KILL -> crash(false);
            case LOSE_POWER -> crash(true);
            case REOPEN -> reopen();
        }
    }

    private void append() {
        var texts = new String[random.nextInt(1, 4)];
        Arrays.setAll(texts, i -> "k" + random.nextInt(6) + "=" + (random.nextInt(5) == 0 ? "" : "v" + nextValue++));
        long timestamp = machine.loop.wallMillis() + random.nextInt(-50, 50);
        RecordBatch batch =
                Machine.batch(random.nextInt(8) == 0 ? Compression.GZIP : Compression.NONE, timestamp, texts);
        uncertainFrom = model.end();
        model.append(timestamp, texts);
        boolean written = succeeds(() -> {
            Appended appended = machine.log.append(batch, 0);
            assertThat(appended.baseOffset()).isEqualTo(uncertainFrom);
            if (machine.log.config().flushMessages() == 1) {
                durableWhen(appended.acknowledgeable());
            }
        });
        if (!written) {
            model.endAt(uncertainFrom);
        }
        uncertainFrom = NONE;
    }

    private void truncate(long offset) {
        // A compaction under way may remove the batch that straddles the offset, and so leave a gap to end in.
        uncertainFrom = machine.batches().stream()
                .filter(batch -> batch.lastOffset() >= offset)
                .mapToLong(batch -> Math.min(offset, batch.baseOffset()))
                .findFirst()
                .orElse(offset);
        if (succeeds(() -> machine.await(machine.log.truncateTo(offset)))) {
            long start = machine.log.startOffset();
            assertThat(machine.log.endOffset()).isIn(Math.max(start, uncertainFrom), Math.max(start, offset));
            if (machine.log.endOffset() < model.end()) {
                held.forEach(
                        revoked -> assertThatThrownBy(revoked.region()::read).isInstanceOf(IOException.class));
                held.forEach(revoked -> revoked.region().release());
                held.clear();
            }
            model.endAt(machine.log.endOffset());
        }
        uncertainFrom = NONE;
    }

    private void crash(boolean powerLost) {
        long least = Math.min(uncertainFrom, powerLost ? model.durableEnd() : model.end());
        if (powerLost) {
            machine.losePower();
        } else {
            machine.kill();
        }
        held.clear();
        if (random.nextBoolean()) {
            machine.disk.faults().crashAfter(random.nextInt(20));
        }
        if (machine.crashesDuring(machine::start)) {
            least = Math.min(least, model.durableEnd());
            machine.losePower();
            machine.start();
        }
        machine.disk.faults().clear();
        uncertainFrom = NONE;
        assertThat(machine.log.offlineReason()).as("a crash does no damage").isEmpty();
        assertThat(machine.log.endOffset()).as("what was promised survives").isBetween(least, model.end());
        model.endAt(machine.log.endOffset());
        model.durableUpTo(model.end());
    }

    private void reopen() {
        held.clear();
        succeeds(machine::stop);
        machine.start();
    }

    private void hold(Chunk chunk) {
        if (chunk instanceof FileRegion region) {
            held.add(new Held(region, bytesOf(region)));
        }
    }

    private void release() {
        if (!held.isEmpty()) {
            Held oldest = held.remove(0);
            assertThat(bytesOf(oldest.region())).as("a region keeps its bytes").isEqualTo(oldest.bytes());
            oldest.region().release();
        }
    }

    private void checkRead(List<RecordBatch> all) {
        Log log = machine.log;
        long offset = random.nextLong(log.startOffset(), log.endOffset() + 1);
        long upperBound = random.nextLong(offset, log.endOffset() + 2);
        int maxBytes = random.nextInt(400);
        boolean atLeastOne = random.nextBoolean();
        List<BatchHeader> wanted = all.stream()
                .map(RecordBatch::header)
                .filter(batch -> batch.lastOffset() >= offset && batch.lastOffset() < upperBound)
                .toList();
        Chunk chunk = log.read(offset, upperBound, maxBytes, atLeastOne);
        List<BatchHeader> read =
                Machine.batchesOf(chunk).stream().map(RecordBatch::header).toList();

        assertThat(read).isEqualTo(wanted.subList(0, read.size()));
        assertThat(read.isEmpty())
                .isEqualTo(wanted.isEmpty() || (!atLeastOne && wanted.get(0).sizeInBytes() > maxBytes));
        assertThat(chunk.size() <= maxBytes || (atLeastOne && read.size() == 1)).isTrue();
        assertThat(log.bytesAvailable(offset, upperBound, Integer.MAX_VALUE))
                .isEqualTo(wanted.stream().mapToInt(BatchHeader::sizeInBytes).sum());
    }

    private void checkTimeLookup(List<LogRecord> all) {
        long time = all.isEmpty() ? 0 : all.get(random.nextInt(all.size())).timestamp() + random.nextInt(-1, 2);
        assertThat(machine.log.offsetForTime(time))
                .isEqualTo(all.stream()
                        .filter(record -> record.timestamp() >= time)
                        .map(record -> new TimestampedOffset(record.offset(), record.timestamp(), 0))
                        .findFirst());
    }

    private void durableWhen(CompletableFuture<Void> synced) {
        long end = model.end();
        begin(synced.thenRun(() -> model.durableUpTo(end)));
    }

    private void begin(CompletableFuture<Void> work) {
        machine.loop.when(
                work,
                done -> {},
                failure ->
                        assertThat(failure).isInstanceOf(StorageException.class).hasMessageContaining("No space"));
    }

    private boolean succeeds(Runnable work) {
        try {
            work.run();
            return true;
        } catch (StorageException e) {
            assertThat(e).hasMessageContaining("No space");
            return false;
        }
    }

    private void setCapacity(long bytes) {
        machine.disk.setCapacity(bytes);
    }

    private static ByteBuffer bytesOf(FileRegion region) {
        try {
            return region.read();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
