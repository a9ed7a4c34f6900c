package dev.logwright.simulator.check;

import dev.logwright.wire.ErrorCode;
import dev.logwright.wire.message.OffsetFetch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every attempt to commit one group's offset in one partition, and so what its coordinator may say that it is. */
final class Commits {
    /** After these the commit may be in the log. After any other error it is not. */
    private static final Set<ErrorCode> IN_DOUBT =
            EnumSet.of(ErrorCode.COORDINATOR_NOT_AVAILABLE, ErrorCode.NOT_COORDINATOR);

    /** One request. Until it is answered it may take effect at any time. */
    static final class Attempt {
        private final long offset;
        private final long began;
        private final @Nullable Transaction transaction;
        private long ended = Long.MAX_VALUE;
        private ErrorCode outcome = ErrorCode.COORDINATOR_NOT_AVAILABLE;

        private Attempt(long offset, long began, @Nullable Transaction transaction) {
            this.transaction = transaction;
            this.offset = offset;
            this.began = began;
        }

        void end(ErrorCode error, long moment) {
            outcome = error;
            ended = moment;
        }

        private boolean mayHaveCounted() {
            return (outcome == ErrorCode.NONE || IN_DOUBT.contains(outcome))
                    && (transaction == null || transaction.mayHaveCommitted());
        }

        /** Only a request for a stable offset has to wait for a transaction. */
        private boolean hadToCount(long asked, boolean stable) {
            return outcome == ErrorCode.NONE
                    && ended < asked
                    && (transaction == null || (stable && transaction.hasCommitted()));
        }
    }

    private final Deque<Attempt> newestFirst = new ArrayDeque<>();

    Attempt begin(long offset, long moment, @Nullable Transaction transaction) {
        var attempt = new Attempt(offset, moment, transaction);
        newestFirst.addFirst(attempt);
        return attempt;
    }

    boolean dependsOnTransactions() {
        return newestFirst.stream().anyMatch(attempt -> attempt.transaction != null);
    }

    /** Says what is wrong with an answer: it must come from a commit that no acknowledged one had certainly followed. */
    Optional<String> objectionTo(long answer, long asked, boolean stable) {
        Optional<Attempt> last = newestFirst.stream()
                .filter(attempt -> attempt.hadToCount(asked, stable))
                .findFirst();
        long since = last.map(attempt -> attempt.began).orElse(0L);
        boolean possible = answer == OffsetFetch.NO_OFFSET
                ? last.isEmpty()
                : newestFirst.stream()
                        .anyMatch(attempt ->
                                attempt.offset == answer && attempt.mayHaveCounted() && attempt.ended > since);
        if (possible) {
            return Optional.empty();
        }
        return Optional.of(last.map(attempt -> "although a commit of " + attempt.offset + " was acknowledged since")
                .orElse("which nobody has committed"));
    }
}
