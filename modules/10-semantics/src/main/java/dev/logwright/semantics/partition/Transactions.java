package dev.logwright.semantics.partition;

import dev.logwright.storage.record.BatchHeader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The transactions in one replica's log that still matter: those that are undecided, and those that aborted. */
final class Transactions {
    /** Each open transaction's first offset, by producer id. */
    private final Map<Long, Long> open = new LinkedHashMap<>();

    /** Those whose markers may not be committed yet, in the order of the log. */
    private final Deque<Span> justEnded = new ArrayDeque<>();

    /** In the order of their markers. */
    private final List<Span> aborted = new ArrayList<>();

    Transactions(Map<Long, Long> open, List<Span> aborted) {
        this.open.putAll(open);
        this.aborted.addAll(aborted);
    }

    static Transactions none() {
        return new Transactions(new LinkedHashMap<>(), List.of());
    }

    Map<Long, Long> open() {
        return Collections.unmodifiableMap(open);
    }

    List<Span> aborted() {
        return Collections.unmodifiableList(aborted);
    }

    void wrote(long producerId, long offset) {
        open.putIfAbsent(producerId, offset);
    }

    /** A marker may find nothing to end: the producer added the partition and never wrote, or compaction has been by. */
    void ended(long producerId, long markerOffset, boolean committed) {
        Long first = open.remove(producerId);
        if (first != null) {
            var span = new Span(producerId, first, markerOffset);
            justEnded.add(span);
            if (!committed) {
                aborted.add(span);
            }
        }
    }

    /** Also forgets the ended transactions whose markers are now committed, since they hold no reader back. */
    long lastStableOffset(long highWatermark) {
        while (!justEnded.isEmpty() && justEnded.element().markerOffset() < highWatermark) {
            justEnded.remove();
        }
        return StableOffset.of(highWatermark, open.values(), justEnded);
    }

    /** Returns the aborted transactions whose markers are at or after {@code offset}. */
    List<Span> abortedFrom(long offset) {
        int found = Collections.binarySearch(
                aborted, new Span(-1, -1, offset), Comparator.comparingLong(Span::markerOffset));
        return aborted.subList(found >= 0 ? found : -found - 1, aborted.size());
    }

    /** Retention or compaction has removed the records of whatever aborted before {@code offset}. */
    void forgetAbortedBefore(long offset) {
        abortedBefore(offset).clear();
    }

    /** Returns how things stood when the log ended at {@code offset}. */
    Transactions before(long offset) {
        var then = new Transactions(open, abortedBefore(offset));
        then.open.values().removeIf(first -> first >= offset);
        Stream.concat(justEnded.stream(), abortedFrom(offset).stream())
                .filter(span -> span.isOpenAt(offset))
                .forEach(span -> then.open.put(span.producerId(), span.firstOffset()));
        justEnded.stream().filter(span -> span.markerOffset() < offset).forEach(then.justEnded::add);
        return then;
    }

    /** Returns a test, which any thread may use, for the batches of the transactions that have aborted so far. */
    Predicate<BatchHeader> abortedBatches() {
        Map<Long, NavigableMap<Long, Span>> byProducer = new TreeMap<>();
        aborted.forEach(span -> byProducer
                .computeIfAbsent(span.producerId(), none -> new TreeMap<>())
                .put(span.markerOffset(), span));
        // A batch was aborted if the producer's next abort after it ends a transaction that had begun by then.
        return batch -> {
            Map.Entry<Long, Span> next = byProducer
                    .getOrDefault(batch.producerId(), Collections.emptyNavigableMap())
                    .higherEntry(batch.baseOffset());
            return batch.isTransactional() && next != null && next.getValue().firstOffset() < batch.nextOffset();
        };
    }

    /** Returns a view of those whose markers are before {@code offset}. */
    private List<Span> abortedBefore(long offset) {
        return aborted.subList(0, aborted.size() - abortedFrom(offset).size());
    }
}
