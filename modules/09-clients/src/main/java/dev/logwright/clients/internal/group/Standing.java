package dev.logwright.clients.internal.group;

import dev.logwright.clients.internal.Alarm;
import dev.logwright.clients.internal.ClientFailure;
import dev.logwright.pubsub.TopicPartition;
import dev.logwright.runtime.Clock;
import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.OffsetCommit;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a consumer stands with its group, as far as it knows. It does no I/O.
 *
 * <p>A join that works calls {@link #beginJoin}, {@link #named} if the consumer has no member id yet, {@link #admitted}
 * when its JoinGroup is answered, and {@link #granted} when its SyncGroup is.
 */
final class Standing {
    private final Clock clock;
    private final Context context;
    private final Runnable onChange;

    private String memberId = "";
    private int generation = OffsetCommit.NO_GENERATION;
    private boolean joining;
    private boolean mustJoin = true;
    private @Nullable List<TopicPartition> grant;

    /** Counts the starts and ends of joins, so that the answer to a request from before one can be told apart. */
    private int era;

    /** Counts the times that the member has dropped out of the group. */
    private int lapses;

    private long joinAt = Long.MIN_VALUE;
    private long failingSince = Alarm.NEVER;
    private @Nullable ClientFailure unreported;
    private boolean fenced;

    Standing(Context context, Runnable onChange) {
        this.clock = context.environment().clock();
        this.context = context;
        this.onChange = onChange;
    }

    String memberId() {
        return memberId;
    }

    int generation() {
        return generation;
    }

    int era() {
        return era;
    }

    boolean isMember() {
        return generation != OffsetCommit.NO_GENERATION;
    }

    boolean isJoining() {
        return joining;
    }

    boolean mustJoin() {
        return mustJoin;
    }

    /** Whether it is a member with nothing to take up, give up or join for, as in nearly every poll. */
    boolean isAtRest() {
        return isMember() && !mustJoin && grant == null;
    }

    /** When the next join may begin. None does while a failure waits to be reported. */
    long joinAt() {
        return mustJoin && !joining && unreported == null ? joinAt : Alarm.NEVER;
    }

    /** The partitions that the last sync gave this member, until it has taken them up. */
    @Nullable
    List<TopicPartition> grant() {
        return grant;
    }

    /** Holds for as long as the consumer stays a member, through any rebalances. */
    BooleanSupplier whileMember() {
        int then = lapses;
        boolean was = isMember();
        return () -> was && lapses == then;
    }

    /** Holds until the next rebalance. */
    BooleanSupplier whileSettled() {
        int then = era;
        boolean was = isMember() && !joining;
        return () -> was && era == then;
    }

    void joinAgain() {
        mustJoin = true;
        onChange.run();
    }

    void beginJoin() {
        era++;
        joining = true;
        mustJoin = false;
    }

    void named(String id) {
        memberId = id;
    }

    void admitted(String id, int newGeneration) {
        memberId = id;
        generation = newGeneration;
    }

    void granted(List<TopicPartition> partitions) {
        grant = partitions;
        failingSince = Alarm.NEVER;
        endJoin();
    }

    void tookUpGrant() {
        grant = null;
    }

    void joinFailed(ClientFailure failure) {
        mustJoin = true;
        joinAt = clock.monotonicMillis() + context.client().retryBackoffMillis();
        endJoin();
        if (failure.error().isRetriable()) {
            stalled(failure);
        } else {
            failingSince = Alarm.NEVER;
            refused(failure);
        }
    }

    /** Takes in a failure on the way to joining, which is reported only if such failures go on for too long. */
    void stalled(ClientFailure failure) {
        long now = clock.monotonicMillis();
        failingSince = Math.min(failingSince, now);
        if (now - failingSince >= context.apiTimeoutMillis()) {
            failingSince = Alarm.NEVER;
            unreported = failure.prevented("join " + context.groupName(), context.apiTimeoutMillis());
        }
    }

    /** Takes in an error that trying again would not cure. */
    void refused(ClientFailure failure) {
        switch (failure.error()) {
            case REBALANCE_IN_PROGRESS -> mustJoin = true;
            case ILLEGAL_GENERATION -> lapse();
            case UNKNOWN_MEMBER_ID -> leave();
            default -> unreported = failure.prevented("take part in " + context.groupName());
        }
        if (failure.error() == ErrorCode.FENCED_INSTANCE_ID) {
            // Joining again would fence the other in turn, and so on for ever.
            fenced = true;
            leave();
        }
        onChange.run();
    }

    void leave() {
        memberId = "";
        lapse();
    }

    boolean hasFailure() {
        return unreported != null;
    }

    /** Throws the failure that waits to be reported, if there is one: once, unless it is that of being fenced. */
    void throwFailure() {
        ClientFailure failure = unreported;
        unreported = fenced ? failure : null;
        if (failure != null) {
            throw failure;
        }
    }

    /** Drops out of the generation, but leaves the member id alone, so that the next join can use it. */
    private void lapse() {
        lapses++;
        generation = OffsetCommit.NO_GENERATION;
        grant = null;
        mustJoin = true;
        endJoin();
    }

    private void endJoin() {
        era++;
        joining = false;
        onChange.run();
    }
}
