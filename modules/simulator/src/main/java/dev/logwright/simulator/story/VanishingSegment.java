package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.NOTHING_IS_LOST;

import dev.logwright.simulator.world.SimulatedBroker;
import java.util.List;

/** Syncing a file saves its bytes, but not its name. Kafka missed this until KAFKA-3968. */
final class VanishingSegment extends Story {
    VanishingSegment() {
        super("vanishing-segment", "After making a segment, sync its directory too.", NOTHING_IS_LOST);
    }

    @Override
    String settings() {
        return "log.flush.interval.messages=1 log.segment.bytes=14";
    }

    @Override
    void tell(Stage stage) {
        stage.say("Every replica syncs before it acknowledges. The second record begins a new segment.");
        stage.write("first");
        stage.write("second");

        stage.say("The whole rack loses power.");
        List.of(stage.one, stage.two, stage.three).forEach(SimulatedBroker::cutPowerAtWorst);
    }
}
