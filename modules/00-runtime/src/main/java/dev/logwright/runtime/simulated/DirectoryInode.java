package dev.logwright.runtime.simulated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A simulated directory's names: as programs see them, and as they are on the disk. */
final class DirectoryInode implements Inode {
    /**
     * Removes the name {@code from} and gives the name {@code to} to an inode, in one step. The two names differ only
     * in a rename, and a deletion has no inode.
     */
    private record Change(String from, String to, @Nullable Inode inode) {
        void apply(Map<String, Inode> entries) {
            entries.remove(from);
            if (inode != null) {
                entries.put(to, inode);
            }
        }
    }

    private final List<Change> unsynced = new ArrayList<>();
    private final Map<String, Inode> durable = new TreeMap<>();
    private final Map<String, Inode> entries = new TreeMap<>();

    @Nullable
    Inode get(String name) {
        return entries.get(name);
    }

    Set<String> names() {
        return entries.keySet();
    }

    void create(String name, Inode inode) {
        change(new Change(name, name, inode));
    }

    void rename(String from, String to) {
        change(new Change(from, to, entries.get(from)));
    }

    void delete(String name) {
        change(new Change(name, name, null));
    }

    void sync() {
        unsynced.forEach(change -> change.apply(durable));
        unsynced.clear();
    }

    @Override
    public void syncDeeply() {
        sync();
        entries.values().forEach(Inode::syncDeeply);
    }

    /**
     * Changes to different names survive independently. Changes to one name keep their order, as on any journalling
     * file system: if moving a file aside is lost, then so is making a new one in its place.
     */
    @Override
    public void losePower(RandomGenerator random) {
        double chanceToSurvive = random.nextDouble();
        var namesWithLostChange = new TreeSet<String>();
        for (Change change : unsynced) {
            boolean followsLostChange =
                    namesWithLostChange.contains(change.from()) || namesWithLostChange.contains(change.to());
            if (followsLostChange || random.nextDouble() >= chanceToSurvive) {
                Collections.addAll(namesWithLostChange, change.from(), change.to());
            } else {
                change.apply(durable);
            }
        }
        keepOnlyDurable();
        entries.values().forEach(inode -> inode.losePower(random));
    }

    @Override
    public void dropUnsynced() {
        keepOnlyDurable();
        entries.values().forEach(Inode::dropUnsynced);
    }

    @Override
    public long usedBytes() {
        return entries.values().stream().mapToLong(Inode::usedBytes).sum();
    }

    @Override
    public boolean contains(FileInode file) {
        return entries.values().stream().anyMatch(inode -> inode.contains(file));
    }

    private void keepOnlyDurable() {
        unsynced.clear();
        entries.clear();
        entries.putAll(durable);
    }

    private void change(Change change) {
        change.apply(entries);
        unsynced.add(change);
    }
}
