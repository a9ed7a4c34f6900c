package dev.logwright.simulator.story;

import java.util.List;
import java.util.Optional;

/** Every story, in the order in which they are best read. */
public final class Stories {
    public static final List<Story> ALL = List.of(
            new LoneLeader(),
            new HighWatermarkTruncation(),
            new DoubleFailOver(),
            new LaggingHighWatermark(),
            new ZombieFetch(),
            new PendingExpansion(),
            new StaleExpansion(),
            new LastReplicaStanding(),
            new ZombieController(),
            new FastBounce(),
            new LostReply(),
            new HugeMulti(),
            new TornTail(),
            new VanishingSegment(),
            new DiskFull(),
            new InterruptedSwap(),
            new MissedTombstone(),
            new ForgottenProducer(),
            new CoordinatorMove(),
            new CleanerEatsAbort(),
            new LateProduce(),
            new LateMarker(),
            new HalfCommit(),
            new ZombieMember());

    private Stories() {}

    public static Optional<Story> named(String name) {
        return ALL.stream().filter(story -> story.name().equals(name)).findFirst();
    }
}
