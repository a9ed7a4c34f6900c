package dev.logwright.lab.demo;

/** Chapter 9: a producer and a consumer in the simulator, and then Avro and a mirror on real brokers. */
final class ClientsDemo implements ChapterDemo {
    @Override
    public void run(DemoContext context) {
        Narrator narrator = context.narrator();
        narrator.title("Chapter 9: clients");
        narrator.say("The producer and the consumer first run against three brokers in the simulator, so these times"
                + " are simulated.");
        var producing = new ProducerScenes(narrator);
        producing.batching();
        producing.fullBuffer();
        producing.outcomes();
        var consuming = new ConsumerScenes(narrator);
        consuming.position();
        consuming.resets();
        consuming.truncation();
        DataScenes.run(narrator, context.scratch());
        producing.duplicate();
    }
}
