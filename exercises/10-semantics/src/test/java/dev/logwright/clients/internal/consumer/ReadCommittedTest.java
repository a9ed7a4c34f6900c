package dev.logwright.clients.internal.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.storage.record.BatchBuilder;
import dev.logwright.storage.record.Compression;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.storage.record.TransactionMarker;
import dev.logwright.wire.message.Fetch;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class ReadCommittedTest {
    @Test
    void markersAndAbortedBatchesAreLeftOut() {
        assertThat(visible("a b A+ B- b B+", 0)).containsExactly(0L, 4L);
    }

    @Test
    void aTransactionMayHaveBegunBeforeTheFetch() {
        assertThat(visible("a b a A- B+", 2)).isEmpty();
    }

    @Test
    void anAbortDoesNotReachBackToAnEarlierTransaction() {
        assertThat(visible("a A+ a A-", 0)).containsExactly(0L);
    }

    @Test
    void anAbortDoesNotTouchABatchOutsideTheTransaction() {
        assertThat(visible("a a! a A-", 0))
                .as("the batch at 1 has the aborted producer's id, but it is not transactional")
                .containsExactly(1L);
    }

    @Property
    void exactlyTheCommittedBatchesAreLeft(
            @ForAll @Size(max = 25) List<@IntRange(max = 5) Integer> steps, @ForAll @IntRange(max = 5) int from) {
        var log = new ArrayList<String>();
        steps.forEach(step -> log.add(List.of("a", "b", "A+", "A-", "B+", "B-").get(step)));
        log.addAll(List.of("A-", "B+"));
        List<Long> committed = IntStream.range(from, log.size())
                .filter(at -> log.get(at).length() == 1 && !isAborted(log, at))
                .mapToObj(at -> (long) at)
                .toList();
        assertThat(visible(String.join(" ", log), from))
                .as("from offset %d of %s", from, log)
                .isEqualTo(committed);
    }

    /**
     * In the text, "a" is a batch of producer A, "A+" its commit marker and "A-" its abort marker. "a!" is a batch of A's
     * that is not transactional.
     */
    private static List<Long> visible(String text, int from) {
        List<String> log = List.of(text.split(" "));
        var batches = new ArrayList<RecordBatch>();
        var aborted = new ArrayList<Fetch.AbortedTransaction>();
        var firstOffsets = new TreeMap<Long, Long>();
        for (int at = 0; at < log.size(); at++) {
            String word = log.get(at);
            long producer = Character.toUpperCase(word.charAt(0));
            BatchBuilder builder = new BatchBuilder(Compression.NONE).producer(producer, (short) 0, at);
            RecordBatch batch;
            if (word.length() == 1) {
                firstOffsets.putIfAbsent(producer, (long) at);
                batch = builder.transactional().append(0, null, null).build();
            } else if (word.endsWith("!")) {
                batch = builder.append(0, null, null).build();
            } else {
                Long first = firstOffsets.remove(producer);
                if (first != null && word.endsWith("-") && at >= from) {
                    aborted.add(0, new Fetch.AbortedTransaction(producer, first));
                }
                batch = new TransactionMarker(word.endsWith("+"), 0).toBatch(producer, (short) 0, 0);
            }
            batch.stampBaseOffset(at);
            batches.add(batch);
        }
        return ReadCommitted.filter(batches.stream().skip(from).toList(), aborted).stream()
                .map(RecordBatch::baseOffset)
                .toList();
    }

    private static boolean isAborted(List<String> log, int at) {
        char producer = Character.toUpperCase(log.get(at).charAt(0));
        return log.stream()
                .skip(at)
                .filter(word -> word.charAt(0) == producer)
                .findFirst()
                .orElseThrow()
                .endsWith("-");
    }
}
