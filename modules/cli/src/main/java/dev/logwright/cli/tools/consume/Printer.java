package dev.logwright.cli.tools.consume;

import dev.logwright.cli.CommandFailure;
import dev.logwright.cli.tools.Tool;
import dev.logwright.clients.CommitFailedException;
import dev.logwright.clients.Consumer;
import dev.logwright.clients.ConsumerRecord;
import dev.logwright.clients.ConsumerRecords;
import dev.logwright.pubsub.TopicPartition;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Polls, prints, flushes, and only then commits. At every commit the consumer's positions are just after the last
 * records that reached the output, because it seeks back to any that it fetched and did not print.
 */
final class Printer {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final int POLLS_BETWEEN_IDLE_COMMITS = 25;

    private final Tool tool;
    private final Consumer<byte[], byte[]> consumer;
    private final RecordFormat format;
    private final OutputStream out;
    private final boolean commits;
    private final boolean skipOnError;
    private @Nullable CommandFailure unreadable;

    Printer(
            Tool tool,
            Consumer<byte[], byte[]> consumer,
            RecordFormat format,
            OutputStream out,
            boolean commits,
            boolean skipOnError) {
        this.tool = tool;
        this.consumer = consumer;
        this.format = format;
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.commits = commits;
        this.skipOnError = skipOnError;
    }

    /** Returns false if it stopped because whoever was reading the output has gone, as {@code head} does. */
    boolean print(Limits limits) {
        try {
            printUntil(limits);
        } catch (IOException e) {
            // Java gives a closed pipe no type of its own. Every system's message for it has this word.
            if (String.valueOf(e.getMessage()).contains("pipe")) {
                return false;
            }
            throw new CommandFailure("Could not write the records: " + e.getMessage() + ".", e);
        }
        commit();
        if (unreadable != null) {
            throw unreadable;
        }
        return true;
    }

    private void printUntil(Limits limits) throws IOException {
        for (long polls = 1; limits.wantsMore() && unreadable == null; polls++) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(POLL);
            if (records.isEmpty() && limits.isQuietTooLong() && isAtTheEnd()) {
                return;
            }
            for (TopicPartition partition : records.partitions()) {
                for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
                    if (!limits.wantsMore() || unreadable != null || !write(record, limits)) {
                        consumer.seek(partition, record.offset());
                        break;
                    }
                }
            }
            out.flush();
            // Where the group began is worth keeping too, or its next run would skip what has arrived in between.
            if (!records.isEmpty() || polls % POLLS_BETWEEN_IDLE_COMMITS == 0) {
                commit();
            }
            if (!records.isEmpty()) {
                limits.begin();
            }
        }
    }

    /** A slow broker is quiet too, and a script must not take that for the end of the topic. */
    private boolean isAtTheEnd() {
        return consumer.endOffsets(consumer.assignment()).entrySet().stream()
                .allMatch(end -> consumer.position(end.getKey()) >= end.getValue());
    }

    /** Returns whether the record is dealt with. */
    private boolean write(ConsumerRecord<byte[], byte[]> record, Limits limits) throws IOException {
        try {
            out.write(format.format(record));
            limits.countOne();
            return true;
        } catch (CommandFailure e) {
            String place = "offset " + record.offset() + " of " + record.topic() + "-" + record.partition();
            if (skipOnError) {
                tool.warn("skipped " + place + ": " + e.getMessage() + ".");
            } else {
                unreadable = new CommandFailure(
                        "Could not print " + place + ": " + e.getMessage() + "; --skip-message-on-error goes past it.",
                        e);
            }
            return skipOnError;
        }
    }

    private void commit() {
        if (!commits || consumer.assignment().isEmpty()) {
            return;
        }
        try {
            consumer.commitSync();
        } catch (CommitFailedException e) {
            tool.warn("the group rebalanced before a commit, so some records may be printed again.");
        }
    }
}
