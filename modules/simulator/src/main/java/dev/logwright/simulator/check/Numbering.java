package dev.logwright.simulator.check;

import dev.logwright.pubsub.TopicPartition;
import dev.logwright.simulator.trace.Invariant;
import dev.logwright.simulator.trace.Trace;
import dev.logwright.storage.record.BatchHeader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Where idempotent producers' batches were said to be, by a read or an acknowledgement (H4). */
final class Numbering {
    private record Stream(TopicPartition partition, long producerId, short epoch) {}

    private final Trace trace;
    private final Map<Stream, NavigableMap<Integer, Long>> offsetsBySequence = new LinkedHashMap<>();

    Numbering(Trace trace) {
        this.trace = trace;
    }

    void saw(TopicPartition partition, BatchHeader batch, long baseOffset) {
        if (batch.producerId() < 0) {
            return;
        }
        var stream = new Stream(partition, batch.producerId(), batch.producerEpoch());
        NavigableMap<Integer, Long> offsets = offsetsBySequence.computeIfAbsent(stream, none -> new TreeMap<>());
        int sequence = batch.baseSequence();
        Long first = offsets.putIfAbsent(sequence, baseOffset);
        Map.Entry<Integer, Long> earlier = offsets.lowerEntry(sequence);
        Map.Entry<Integer, Long> later = offsets.higherEntry(sequence);
        String subject = "The batch that producer " + batch.producerId() + " numbered " + sequence + " is at offset "
                + baseOffset + " of " + partition;
        if (first != null && first != baseOffset) {
            trace.report(Invariant.RETRIES_ARE_STORED_ONCE, partition, subject + ", and at offset " + first + " too");
        } else if ((earlier != null && earlier.getValue() > baseOffset)
                || (later != null && later.getValue() < baseOffset)) {
            trace.report(Invariant.RETRIES_ARE_STORED_ONCE, partition, subject + ", out of order with its others");
        }
    }
}
