package dev.logwright.clients.internal.consumer;

import static java.util.Objects.requireNonNull;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.storage.record.CorruptBatchException;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.Fetch;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One assigned partition: its position or else where to look for one, and how its requests have been going. */
final class Cursor {
    private final TopicPartition partition;
    private final ConsumerSettings settings;

    /** Null until there is a position. */
    private @Nullable FetchedRecords fetched;

    private @Nullable Move search;
    private int confirmedIn = -1;
    private boolean busy;
    private long retryAt = Long.MIN_VALUE;
    private long failingSince = Alarm.NEVER;
    private ClientFailure lastFailure = ClientFailure.noAnswer();

    /** A failure that the application has yet to hear of. */
    private @Nullable ClientFailure unreported;

    Cursor(TopicPartition partition, ConsumerSettings settings) {
        this.partition = partition;
        this.settings = settings;
    }

    TopicPartition partition() {
        return partition;
    }

    Optional<Position> position() {
        return Optional.ofNullable(fetched).map(FetchedRecords::position);
    }

    /** Which end of the log to ask the leader for, if that is where the position is to come from. */
    Optional<Move> search() {
        return Optional.ofNullable(search);
    }

    /** Makes any move but a stop, and drops what has been fetched. */
    void move(Move move) {
        fetched = move instanceof Move.To to ? new FetchedRecords(to.position()) : null;
        search = fetched == null ? move : null;
    }

    /** The epoch of the last leader whose log is known to reach the position, or -1. */
    int confirmedIn() {
        return confirmedIn;
    }

    void confirm(int leaderEpoch) {
        confirmedIn = leaderEpoch;
    }

    /** Whether a request is in flight, or the records of the last one have not all been polled. */
    boolean isOccupied() {
        return busy || !peek(1).isEmpty();
    }

    /** When the next request may be made. None is while a failure waits to be reported. */
    long readyAt() {
        return isOccupied() || unreported != null ? Alarm.NEVER : retryAt;
    }

    void requestBegan() {
        busy = true;
    }

    /** Earlier failures still count: a step towards reading that has worked is no sign yet that reading will. */
    void requestEnded() {
        busy = false;
    }

    void received(Fetch.PartitionResponse answer) {
        failingSince = Alarm.NEVER;
        lastFailure = ClientFailure.noAnswer();
        try {
            requireNonNull(fetched).add(FetchCall.batchesIn(answer));
        } catch (CorruptBatchException e) {
            reportCorrupt(e);
        }
    }

    void failed(ClientFailure failure, long now) {
        lastFailure = failure;
        retryAt = now + settings.client().retryBackoffMillis();
        failingSince = Math.min(failingSince, now);
        if (!failure.error().isRetriable()) {
            failingSince = Alarm.NEVER;
            unreported = failure.prevented("read " + place());
        } else if (now - failingSince >= settings.apiTimeoutMillis()) {
            failingSince = Alarm.NEVER;
            unreported = failure.prevented("read " + place(), settings.apiTimeoutMillis());
        }
    }

    ClientFailure lastFailure() {
        return lastFailure;
    }

    /** Returns the next records, if any have been fetched. A damaged batch becomes a failure to report. */
    List<FetchedRecord> peek(int max) {
        try {
            return fetched == null ? List.of() : fetched.peek(max);
        } catch (CorruptBatchException e) {
            reportCorrupt(e);
            return List.of();
        }
    }

    /** Moves past records that were peeked at. Returns false if they are no longer the next, as after a seek. */
    boolean pass(List<FetchedRecord> records) {
        List<FetchedRecord> next = peek(records.size());
        if (next.size() < records.size()
                || next.get(0).record().offset() != records.get(0).record().offset()) {
            return false;
        }
        requireNonNull(fetched).advance(records.size());
        return true;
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

    /** The partition and the position, in words that fit into a sentence. */
    String place() {
        return position().map(at -> "offset " + at.offset() + " of ").orElse("") + partition;
    }

    private void reportCorrupt(CorruptBatchException e) {
        unreported = new ClientFailure(ErrorCode.CORRUPT_MESSAGE, String.valueOf(e.getMessage()), e)
                .prevented("read " + place());
    }
}
