package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.NOTHING_IS_INVENTED;

/** What was being written when the power went can come back as anything: short, zeroed, or another file's bytes. */
final class TornTail extends Story {
    private static final int POWER_CUTS = 12;

    TornTail() {
        super(
                "torn-tail",
                "After a crash, verify the checksum of every batch that was not synced, and cut at the first flaw.",
                NOTHING_IS_INVENTED);
    }

    @Override
    void tell(Stage stage) {
        stage.say("Broker 3 loses power " + POWER_CUTS + " times, each just after it has copied a long record.");
        for (int i = 0; i < POWER_CUTS; i++) {
            stage.write("record " + i + " ".repeat(2_000));
            stage.three.cutPower();
            stage.cluster.heal();
        }
    }
}
