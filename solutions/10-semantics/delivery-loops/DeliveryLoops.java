package dev.logwright.semantics.pipeline;

import java.util.List;
import java.util.function.UnaryOperator;

/** One round of a loop without transactions: it polls once, and sends each record's result in order. */
public final class DeliveryLoops {
    private DeliveryLoops() {}

    /** A crash may lose results, and never repeats one. */
    public static void atMostOnce(Pipeline pipeline, UnaryOperator<String> transform) {
        List<String> records = pipeline.poll();
        pipeline.commitOffsets();
        for (String record : records) {
            pipeline.send(transform.apply(record));
        }
        pipeline.flush();
    }

    /** A crash may repeat results, and never loses one. */
    public static void atLeastOnce(Pipeline pipeline, UnaryOperator<String> transform) {
        for (String input : pipeline.poll()) {
            pipeline.send(transform.apply(input));
        }
        pipeline.flush(); // Sent is not yet written.
        pipeline.commitOffsets();
    }
}
