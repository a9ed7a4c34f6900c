package dev.logwright.lab.demo;

import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;

/** Every demo there is. */
public final class Demos {
    /** The number under which the demo of the whole system is listed: the one that runs when no chapter is named. */
    public static final int WHOLE_SYSTEM = 0;

    private Demos() {}

    /** Returns the demos by chapter number. */
    public static SortedMap<Integer, ChapterDemo> all() {
        SortedMap<Integer, ChapterDemo> demos = new TreeMap<>();
        demos.put(WHOLE_SYSTEM, new CrashDemo());
        demos.put(1, new QueueDemo());
        demos.put(2, new PubSubDemo());
        demos.put(3, new StorageDemo());
        demos.put(4, new WireDemo());
        demos.put(5, new BrokerDemo());
        demos.put(6, new CoordinationDemo());
        demos.put(7, new ReplicationDemo());
        demos.put(8, new GroupsDemo());
        demos.put(9, new ClientsDemo());
        demos.put(10, new SemanticsDemo());
        return Collections.unmodifiableSortedMap(demos);
    }
}
