package dev.logwright.lab.demo;

import java.io.IOException;

/** Chapter 6: first two sessions with a real ZooKeeper, then what a cluster builds on them. */
final class CoordinationDemo implements ChapterDemo {
    @Override
    public void run(DemoContext context) throws IOException, InterruptedException {
        Narrator narrator = context.narrator();
        narrator.title("Chapter 6: coordination");
        try (var sessions = new SessionScenes(narrator, context.scratch())) {
            sessions.conditionalWrites();
            sessions.ephemeralNodes();
        }
        narrator.say("The rest is a cluster of real brokers on a simulated network and clock, so that each accident"
                + " happens exactly when it is wanted. Their sessions time out after 2000 ms.");
        var cluster = new ClusterScenes(narrator);
        cluster.membership();
        cluster.placement();
        cluster.failOver();
        cluster.deposedController();
        cluster.reassignment();
        cluster.lostRecord();
    }
}
