package dev.logwright.semantics.pipeline;

import java.util.function.UnaryOperator;

/** One round of consume, transform, produce. */
public final class ExactlyOnce {
    private ExactlyOnce() {}

    /** Polls once, and commits the results together with the offsets. If it cannot, the next round reads them again. */
    public static void round(Pipeline pipeline, UnaryOperator<String> transform) {
        throw new UnsupportedOperationException("not written yet: ExactlyOnce.round");
    }
}
