package dev.logwright.semantics.pipeline;

import java.util.List;
import java.util.function.UnaryOperator;

/** One round of consume, transform, produce. */
public final class ExactlyOnce {
    private ExactlyOnce() {}

    /** Polls once, and commits the results together with the offsets. If it cannot, the next round reads them again. */
    public static void round(Pipeline pipeline, UnaryOperator<String> transform) {
        // exercise-begin
        List<String> records = pipeline.poll();
        if (records.isEmpty()) {
            return;
        }
        pipeline.beginTransaction();
        for (String record : records) {
            pipeline.send(transform.apply(record));
        }
        pipeline.sendOffsetsToTransaction();
        if (!pipeline.commitTransaction()) {
            pipeline.abortTransaction();
            pipeline.rewind();
        }
        // exercise-end
    }
}
