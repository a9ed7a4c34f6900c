package dev.logwright.groups;

import dev.logwright.runtime.EventLoop;
import dev.logwright.runtime.Timer;
import dev.logwright.wire.ErrorCode;
import java.util.List;
import java.util.function.Consumer;

/** Writes one group's generations to the log, and says how each write ended in a task of its own. */
final class GenerationWriter {
    private static final long RETRY_MILLIS = 1_000;

    private final String groupId;
    private final EventLoop loop;
    private final OffsetsLog log;
    private final Runnable afterEach;
    private Timer retry = () -> {};
    private int underWay;
    private long attempts;
    private boolean awaitsRetry;
    private boolean stopped;

    GenerationWriter(String groupId, EventLoop loop, OffsetsLog log, Runnable afterEach) {
        this.groupId = groupId;
        this.loop = loop;
        this.log = log;
        this.afterEach = afterEach;
    }

    /** Makes one attempt, for members that are waiting to hear of it. */
    void write(Generation generation, Consumer<ErrorCode> onOutcome) {
        retry.cancel();
        awaitsRetry = false;
        underWay++;
        attempts++;
        var outcome = Refusals.outcome(() -> log.write(List.of(new GroupRecord.OfGeneration(groupId, generation))));
        loop.when(outcome, error -> {
            underWay--;
            if (!stopped) {
                // A member's client would not know what to make of an error about commits.
                onOutcome.accept(
                        error == ErrorCode.INVALID_COMMIT_OFFSET_SIZE ? ErrorCode.UNKNOWN_SERVER_ERROR : error);
                afterEach.run();
            }
        });
    }

    /** Keeps trying until this generation or a later one is written: an empty group has no member to ask again. */
    void insist(Generation generation) {
        long attempt = attempts + 1;
        write(generation, error -> {
            boolean superseded = attempts > attempt;
            if (error != ErrorCode.NONE && !superseded) {
                awaitsRetry = true;
                retry = loop.schedule(RETRY_MILLIS, () -> insist(generation));
            }
        });
    }

    boolean isBusy() {
        return underWay > 0 || awaitsRetry;
    }

    void stop() {
        stopped = true;
        retry.cancel();
    }
}
