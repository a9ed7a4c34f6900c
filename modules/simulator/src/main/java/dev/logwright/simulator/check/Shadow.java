package dev.logwright.simulator.check;

import dev.logwright.simulator.trace.Event.Kind;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Trace;
import dev.logwright.simulator.world.Batches;
import dev.logwright.simulator.world.Content;
import dev.logwright.storage.Log;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.storage.record.RecordBatch;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one replica's log stands for: an entry for each offset from 0 to its end, even those that have been cleaned
 * away. It reads each record once, when it appears, and checks that logs match (R2).
 */
final class Shadow {
    private final Trace trace;
    private final String host;
    private final Ledger ledger;
    private final Log log;
    private final List<@Nullable Entry> entries = new ArrayList<>();
    private long start;

    Shadow(Trace trace, String host, Ledger ledger, Log log) {
        this.trace = trace;
        this.host = host;
        this.ledger = ledger;
        this.log = log;
    }

    /** Follows what has happened to the log, and tells whether anything has. */
    boolean update() {
        int end = Math.toIntExact(log.endOffset());
        if (end == entries.size() && log.startOffset() == start) {
            return false;
        }
        start = log.startOffset();
        if (end < entries.size()) {
            String text = "cuts " + ledger.partition() + " back from offset " + entries.size() + " to " + end;
            trace.add(Kind.BROKER, host, ledger.partition(), text);
            entries.subList(end, entries.size()).clear();
        }
        if (start >= entries.size()) {
            entries.clear();
            assumeCommittedUpTo(start);
        }
        Batches.from(log, entries.size()).forEach(this::read);
        assumeCommittedUpTo(end);
        return true;
    }

    int end() {
        return entries.size();
    }

    @Nullable
    Entry at(long offset) {
        return offset >= 0 && offset < entries.size() ? entries.get((int) offset) : null;
    }

    private void read(RecordBatch batch) {
        if (!batch.hasValidChecksum()) {
            report(Invariant.NOTHING_IS_INVENTED, "has a damaged batch at offset " + batch.baseOffset());
            return;
        }
        for (LogRecord record : batch.records()) {
            if (record.offset() >= entries.size()) {
                add(batch.header(), record);
            }
        }
    }

    private void add(BatchHeader batch, LogRecord record) {
        long offset = record.offset();
        int gapFrom = entries.size();
        assumeCommittedUpTo(offset);
        var seen = new Entry(batch, record, at(offset - 1));
        Content content = seen.content;
        Entry original = ledger.original(seen);
        if (!original.content.equals(content)) {
            report(
                    Invariant.LOGS_MATCH,
                    "has " + seen + " at offset " + offset + ", where another replica had " + original);
        }
        checkWhatCameBefore(original, gapFrom);
        entries.add(original.content.equals(content) ? original : seen);
    }

    /** The entry's ancestors must fill any gap before it, and then meet this log's own last record. */
    @SuppressWarnings("ReferenceEquality")
    private void checkWhatCameBefore(Entry entry, int gapFrom) {
        Entry theirs = entry.previous;
        for (; theirs != null && theirs.offset >= gapFrom; theirs = theirs.previous) {
            entries.set((int) theirs.offset, theirs);
        }
        Entry ours = at(gapFrom - 1);
        if (theirs != null && ours != null && theirs != ours) {
            report(
                    Invariant.LOGS_MATCH,
                    "has offset " + entry.offset + " from epoch " + entry.epoch + ", but at offset " + ours.offset
                            + " it has " + ours + " where that epoch's leader had " + theirs);
        }
    }

    /** Only what is committed may be deleted or compacted, so that is what a gap stands for. */
    private void assumeCommittedUpTo(long end) {
        for (long offset = entries.size(); offset < end; offset++) {
            if (!ledger.mayBeGone(offset)) {
                report(
                        ledger.isCompacted() ? Invariant.COMPACTION_KEEPS_THE_LAST_WORD : Invariant.NOTHING_IS_LOST,
                        "runs from " + start + " to " + log.endOffset() + " with no record at offset " + offset
                                + ", which nothing had the right to remove");
            }
            entries.add(ledger.committedAt(offset));
        }
    }

    private void report(Invariant invariant, String what) {
        trace.report(invariant, ledger.partition(), host + "'s log of " + ledger.partition() + " " + what);
    }
}
