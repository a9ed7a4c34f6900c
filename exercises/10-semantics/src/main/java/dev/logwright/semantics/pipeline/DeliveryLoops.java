package dev.logwright.semantics.pipeline;

import java.util.function.UnaryOperator;

/** One round of a loop without transactions: it polls once, and sends each record's result in order. */
public final class DeliveryLoops {
    private DeliveryLoops() {}

    /** A crash may lose results, and never repeats one. */
    public static void atMostOnce(Pipeline pipeline, UnaryOperator<String> transform) {
        throw new UnsupportedOperationException("not written yet: DeliveryLoops.atMostOnce");
    }

    /** A crash may repeat results, and never loses one. */
    public static void atLeastOnce(Pipeline pipeline, UnaryOperator<String> transform) {
        throw new UnsupportedOperationException("not written yet: DeliveryLoops.atLeastOnce");
    }
}
