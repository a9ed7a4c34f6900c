package dev.logwright.lab.demo;

import static dev.logwright.lab.demo.LineStream.PARTITION;

import dev.logwright.clients.Consumer;
import dev.logwright.clients.ConsumerRecord;
import dev.logwright.clients.Deserializer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The consumer's part in {@link CrashDemo}: the proof that what a {@link LineStream} sent is all there.
 *
 * @param records how many the partition holds
 * @param inPlace how many lines are at the offset that they were acknowledged at
 * @param excerpts the first few records, and the last
 */
record ReadBack(long records, long inPlace, List<Excerpt> excerpts) {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int EXCERPTS = 3;

    /** A record, as far as it fits on a line. */
    record Excerpt(long offset, String value) {}

    /** Reads the whole partition, and throws unless each line is at its place in {@code offsets}. */
    static ReadBack of(String bootstrap, Sample sample, long[] offsets) throws IOException {
        ReadBack found;
        Map<String, ?> settings = Map.of("bootstrap.servers", bootstrap, "auto.offset.reset", "earliest");
        try (var consumer = new Consumer<>(settings, Deserializer.bytes(), Deserializer.bytes());
                Lines lines = sample.lines()) {
            consumer.assign(List.of(PARTITION));
            found = compare(consumer, lines, offsets);
        }
        if (found.inPlace() != sample.lineCount()) {
            throw new IOException("the cluster did not give back what it acknowledged. Lines acknowledged: "
                    + sample.lineCount() + ". Records read: " + found.records() + ". Identical and in place: "
                    + found.inPlace() + ".");
        }
        return found;
    }

    private static ReadBack compare(Consumer<byte[], byte[]> consumer, Lines lines, long[] offsets) throws IOException {
        long records = 0;
        long inPlace = 0;
        int next = 0;
        List<Excerpt> excerpts = new ArrayList<>();
        long end =
                Objects.requireNonNull(consumer.endOffsets(List.of(PARTITION)).get(PARTITION));
        while (consumer.position(PARTITION) < end) {
            var polled = consumer.poll(PATIENCE);
            if (polled.isEmpty()) {
                break;
            }
            for (ConsumerRecord<byte[], byte[]> record : polled) {
                byte[] value = Objects.requireNonNullElse(record.value(), new byte[0]);
                // Any other record is one whose acknowledgement was lost, and which was sent again.
                if (next < offsets.length && record.offset() == offsets[next]) {
                    next++;
                    inPlace += Arrays.equals(value, lines.next()) ? 1 : 0;
                }
                if (records++ < EXCERPTS || record.offset() == end - 1) {
                    excerpts.add(new Excerpt(record.offset(), Printable.excerpt(value)));
                }
            }
        }
        return new ReadBack(records, inPlace, excerpts);
    }
}
