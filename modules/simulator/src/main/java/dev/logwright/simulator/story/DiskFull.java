package dev.logwright.simulator.story;

import static dev.logwright.simulator.trace.Invariant.ONE_RECORD_PER_OFFSET;

import dev.logwright.runtime.simulated.DiskOperation;

/** An append is several writes, and the disk can fill up between them: see KAFKA-7866. */
final class DiskFull extends Story {
    DiskFull() {
        super(
                "disk-full",
                "Move the log's end as soon as the batch is written, whatever becomes of its index entry.",
                ONE_RECORD_PER_OFFSET);
    }

    @Override
    String settings() {
        return "log.index.interval.bytes=0";
    }

    @Override
    void tell(Stage stage) {
        stage.write("first");

        stage.say("The leader's disk has room for the next batch, but not for its index entry.");
        stage.one
                .disk()
                .faults()
                .failWhen((operation, file) ->
                        operation == DiskOperation.WRITE && file.toString().endsWith(".index"));
        stage.send(stage.one, "second");

        stage.say("Space is freed. Which offset does the next record get?");
        stage.one.disk().faults().clear();
        stage.send(stage.one, "third");
    }
}
