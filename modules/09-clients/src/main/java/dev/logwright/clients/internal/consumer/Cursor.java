package dev.logwright.clients.internal.consumer;

import static java.util.Objects.requireNonNull;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.storage.record.LogRecord;
import dev.logwright.wire.ErrorCode;
import java.nio.ByteBuffer;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One assigned partition: its position or else where to look for one, and how its requests have been going. */
final class Cursor {
    private static final Logger LOG = LoggerFactory.getLogger(Cursor.class);

    private final TopicPartition partition;
    private final ConsumerSettings settings;
    private @Nullable FetchedRecords fetched;
    private OptionalLong resetTo;
    private boolean busy;
    private long retryAt = Long.MIN_VALUE;
    private long failingSince = Alarm.NEVER;
    private ClientFailure lastFailure = ClientFailure.noAnswer();
    private @Nullable ClientFailure unreported;

    /** A cursor with no position yet. {@code resetTo} means what it does in the settings. */
    Cursor(TopicPartition partition, ConsumerSettings settings, OptionalLong resetTo) {
        this.partition = partition;
        this.settings = settings;
        this.resetTo = resetTo;
    }

    TopicPartition partition() {
        return partition;
    }

    OptionalLong position() {
        return fetched == null ? OptionalLong.empty() : OptionalLong.of(fetched.position());
    }

    OptionalLong resetTo() {
        return resetTo;
    }

    void moveTo(long offset) {
        fetched = new FetchedRecords(offset);
    }

    /** Whether a request is in flight, or the records of the last one have not all been polled. */
    boolean isOccupied() {
        return busy || (fetched != null && !fetched.isEmpty());
    }

    /** When the next request may be made. None is while a failure waits to be reported. */
    long readyAt() {
        return isOccupied() || unreported != null ? Alarm.NEVER : retryAt;
    }

    void begin() {
        busy = true;
    }

    /** The leader was found, which is no sign yet that it can be read from. */
    void postponed() {
        busy = false;
    }

    void succeeded() {
        busy = false;
        failingSince = Alarm.NEVER;
        lastFailure = ClientFailure.noAnswer();
    }

    void received(ByteBuffer batches) {
        succeeded();
        try {
            requireNonNull(fetched).add(batches);
        } catch (CorruptBatchException e) {
            reportCorrupt(e);
        }
    }

    void failed(ClientFailure failure, long now) {
        busy = false;
        lastFailure = failure;
        retryAt = now + settings.client().retryBackoffMillis();
        failingSince = Math.min(failingSince, now);
        if (failure.error() == ErrorCode.OFFSET_OUT_OF_RANGE
                && settings.resetTo().isPresent()) {
            LOG.warn("The log has no {}, so auto.offset.reset moves the consumer", place());
            fetched = null;
            resetTo = settings.resetTo();
        } else if (!failure.error().isRetriable()) {
            report(failure.prevented("read " + place()));
        } else if (now - failingSince >= settings.apiTimeoutMillis()) {
            failingSince = Alarm.NEVER;
            report(failure.prevented("read " + place(), settings.apiTimeoutMillis()));
        }
    }

    ClientFailure lastFailure() {
        return lastFailure;
    }

    /** Returns the next record, if one has been fetched. A damaged batch becomes a failure to report. */
    @Nullable
    LogRecord peek() {
        try {
            return fetched == null ? null : fetched.peek();
        } catch (CorruptBatchException e) {
            reportCorrupt(e);
            return null;
        }
    }

    void advance() {
        requireNonNull(fetched).advance();
    }

    void report(ClientFailure failure) {
        unreported = failure;
    }

    boolean hasFailure() {
        return unreported != null;
    }

    /** Throws the failure that waits to be reported, if there is one. Each is thrown once. */
    void throwFailure() {
        ClientFailure failure = unreported;
        unreported = null;
        if (failure != null) {
            throw failure;
        }
    }

    private void reportCorrupt(CorruptBatchException e) {
        report(new ClientFailure(ErrorCode.CORRUPT_MESSAGE, String.valueOf(e.getMessage()), e)
                .prevented("read " + place()));
    }

    private String place() {
        return fetched == null ? partition.toString() : "offset " + fetched.position() + " of " + partition;
    }
}
