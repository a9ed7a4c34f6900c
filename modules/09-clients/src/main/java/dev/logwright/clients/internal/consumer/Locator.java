package dev.logwright.clients.internal.consumer;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.clients.internal.group.Committed;
import dev.logwright.clients.internal.group.Group;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.ListOffsets;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives cursors their positions, and checks them against each new leader. It asks; the {@link ResetRule} decides. */
final class Locator {
    private static final Logger LOG = LoggerFactory.getLogger(Locator.class);

    private final ResetRule rule;
    private final OffsetFinder offsets;
    private final @Nullable Group group;
    private final Errands errands;

    Locator(ResetRule rule, OffsetFinder offsets, @Nullable Group group, Errands errands) {
        this.rule = rule;
        this.offsets = offsets;
        this.group = group;
        this.errands = errands;
    }

    /** Places cursors that have just been assigned. */
    void start(List<Cursor> cursors) {
        CompletableFuture<SortedMap<TopicPartition, Committed>> lookup = group == null
                ? completedFuture(Collections.emptySortedMap())
                : group.committed(cursors.stream().map(Cursor::partition).toList());
        errands.await(cursors, lookup, committed -> {
            for (Cursor cursor : cursors) {
                Optional<Position> resume = Optional.ofNullable(committed.get(cursor.partition()))
                        .map(at -> new Position(at.offset(), at.leaderEpoch()));
                follow(cursor, rule.whenAssigned(resume), "it has no position yet, and auto.offset.reset is none");
            }
        });
    }

    /** Asks the leader for the end of the log that the cursor is to go to. */
    void search(Cursor cursor) {
        long end = cursor.search().orElseThrow() instanceof Move.ToEnd ? ListOffsets.LATEST : ListOffsets.EARLIEST;
        errands.await(
                List.of(cursor),
                offsets.find(cursor.partition(), end),
                found -> cursor.move(new Move.To(new Position(found.offset(), found.leaderEpoch()))));
    }

    void outOfRange(Cursor cursor) {
        reset(
                cursor,
                rule.whenOutOfRange(),
                String.valueOf(ClientFailure.of(ErrorCode.OFFSET_OUT_OF_RANGE).getMessage()));
    }

    /** Returns whether the cursor may fetch from the leader of this epoch. If not, it has begun to find out. */
    boolean confirm(Cursor cursor, int leaderEpoch) {
        Position position = cursor.position().orElseThrow();
        if (leaderEpoch < 0 || leaderEpoch == cursor.confirmedIn()) {
            return true;
        }
        if (leaderEpoch < cursor.confirmedIn()) {
            // A lower epoch is believed only if the topic has been made again: see LeaderEpochs.
            errands.await(List.of(cursor), completedFuture(rule.whenOutOfRange()), move -> {
                reset(cursor, move, "the topic has been deleted and made again");
            });
        } else if (leaderEpoch < position.leaderEpoch()) {
            String reason = "the position is from leader epoch " + position.leaderEpoch()
                    + ", and the brokers know only of " + leaderEpoch;
            errands.failed(cursor, new ClientFailure(ErrorCode.FENCED_LEADER_EPOCH, reason));
        } else if (position.leaderEpoch() < 0 || position.leaderEpoch() == leaderEpoch) {
            // Either there is no epoch to check, or this very leader wrote what was last read.
            cursor.confirm(leaderEpoch);
            return true;
        } else {
            errands.await(
                    List.of(cursor),
                    offsets.endOfEpoch(cursor.partition(), position.leaderEpoch(), leaderEpoch),
                    end -> checked(cursor, position, end, leaderEpoch));
        }
        return false;
    }

    /** Acts on the new leader's answer to where the position's epoch ends. */
    private void checked(Cursor cursor, Position position, Position epochEnd, int leaderEpoch) {
        Move move = rule.whenLeaderChanged(position, epochEnd);
        if (!move.equals(new Move.To(position))) {
            reset(cursor, move, "a new leader has cut the log back to offset " + epochEnd.offset());
        }
        if (!(move instanceof Move.Stop)) {
            cursor.confirm(leaderEpoch);
        }
    }

    private void reset(Cursor cursor, Move move, String reason) {
        if (!(move instanceof Move.Stop)) {
            LOG.warn("The consumer moves from {}, because {}", cursor.place(), reason);
            cursor.confirm(-1);
        }
        follow(cursor, move, reason);
    }

    private void follow(Cursor cursor, Move move, String reason) {
        if (move instanceof Move.Stop) {
            errands.failed(cursor, new ClientFailure(ErrorCode.OFFSET_OUT_OF_RANGE, reason));
        } else {
            cursor.move(move);
        }
    }
}
