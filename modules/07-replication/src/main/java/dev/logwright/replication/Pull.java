package dev.logwright.replication;

import dev.logwright.coordination.Credentials;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.replication.ReplicaFetch.Answer;
import dev.logwright.replication.ReplicaFetch.Position;
import dev.logwright.runtime.Chunk;
import dev.logwright.storage.StorageException;
import dev.logwright.storage.record.BatchHeader;
import dev.logwright.storage.record.RecordBatch;
import dev.logwright.wire.ErrorCode;
import java.util.Optional;
import java.util.function.Function;

/** One partition's share of a follower's fetch. It finds the leader at every use, since roles can change during a wait. */
final class Pull {
    private final Credentials follower;
    private final Position position;
    private final Function<TopicPartition, Optional<Leader>> leaders;
    /** Whether the leader took this as proof of how far the follower has got. */
    private boolean counted;

    private long leadersStartOnArrival;

    Pull(Credentials follower, Position position, Function<TopicPartition, Optional<Leader>> leaders) {
        this.follower = follower;
        this.position = position;
        this.leaders = leaders;
    }

    TopicPartition partition() {
        return position.partition();
    }

    /** Lets the leader count the follower's log, but only if that is the same as its own. */
    void arrive() {
        leader().filter(leader -> correction(leader.log()).isEmpty()).ifPresent(leader -> {
            counted = true;
            leadersStartOnArrival = leader.log().startOffset();
            leader.fetched(follower, position);
        });
    }

    /**
     * A fetch that was counted waits for news. One that was not is answered as soon as this broker leads in its epoch:
     * either the follower has something to correct, or it asked too early and must ask again to be counted.
     */
    boolean isWorthAnswering() {
        return leader().filter(leader -> !counted || hasNews(leader.log())).isPresent();
    }

    Answer answer(int maxBytes, boolean atLeastOneBatch) {
        try {
            Optional<Leader> leader = leader();
            if (leader.isEmpty()) {
                return Answer.refusing(ErrorCode.NOT_LEADER_OR_FOLLOWER);
            }
            return correction(leader.get().log()).orElseGet(() -> read(leader.get(), maxBytes, atLeastOneBatch));
        } catch (StorageException e) {
            return Answer.refusing(ErrorCode.KAFKA_STORAGE_ERROR);
        }
    }

    /** A follower fetches again before it has finished deleting, so it would spin if its own start were the measure. */
    private boolean hasNews(ReplicaLog log) {
        return log.endOffset() > position.last().endOffset() || log.startOffset() > leadersStartOnArrival;
    }

    /** A fetch from another epoch says nothing about this one: either log may have been cut in between. */
    private Optional<Leader> leader() {
        return leaders.apply(partition())
                .filter(leader -> leader.placement().leaderEpoch() == position.leaderEpoch())
                .filter(leader -> leader.log().topicId().equals(position.topicId()))
                .filter(leader -> leader.placement().replicas().contains(follower.brokerId()));
    }

    /** Returns what the follower must do to its log before it can copy from ours, if anything. */
    private Optional<Answer> correction(ReplicaLog log) {
        EpochEnd last = position.last();
        // If we have no batch at all, whatever the follower has from our own epoch is the filler that read() made for
        // it.
        boolean hasOnlyFiller = log.last().epoch() == EpochEnd.NO_EPOCH && last.epoch() == position.leaderEpoch();
        boolean isEmpty = last.epoch() == EpochEnd.NO_EPOCH || hasOnlyFiller;
        // Logs are compared by their epochs. With none as early as the follower's last, we have nothing to compare.
        boolean overlaps = isEmpty
                ? last.endOffset() <= log.endOffset()
                : log.endOf(last.epoch()).isPresent();
        if (!overlaps || last.endOffset() < log.startOffset()) {
            return Optional.of(Answer.startAgainAt(log.startOffset(), log.producersAtStart()));
        }
        return isEmpty ? Optional.empty() : Divergence.objection(log, last).map(Answer::objecting);
    }

    private Answer read(Leader leader, int maxBytes, boolean atLeastOneBatch) {
        ReplicaLog log = leader.log();
        long from = position.last().endOffset();
        Chunk records = log.log().read(from, log.endOffset(), maxBytes, atLeastOneBatch);
        if (records.size() == 0
                && from < log.endOffset()
                && log.log().headerFrom(from).isEmpty()) {
            // Our log was once cut where compaction had left nothing, so no batch would carry the follower to its end.
            int epoch = log.last().epoch() == EpochEnd.NO_EPOCH
                    ? position.leaderEpoch()
                    : log.last().epoch();
            records = Chunk.of(RecordBatch.filler(from, log.endOffset(), epoch, BatchHeader.NO_TIMESTAMP)
                    .buffer());
        }
        return new Answer(
                ErrorCode.NONE,
                Answer.NO_OBJECTION,
                log.startOffset(),
                log.highWatermark(),
                leader.cleanedByAll(),
                records);
    }
}
