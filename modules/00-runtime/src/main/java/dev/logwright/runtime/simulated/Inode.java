package dev.logwright.runtime.simulated;

import java.util.random.RandomGenerator;

/**
 * A simulated file or directory, apart from its name, as in a Unix file system. Each has two states: the one that
 * programs see, and the <em>durable</em> one that was last synced. It also keeps the changes made since that sync, so
 * that a loss of power can choose among them.
 */
sealed interface Inode permits FileInode, DirectoryInode {
    /** Makes every change durable, here and in everything below. */
    void syncDeeply();

    /** Keeps some of the unsynced changes, here and in everything below. What is left is durable. */
    void losePower(RandomGenerator random);

    /** Forgets every unsynced change, here and in everything below. */
    void dropUnsynced();

    long usedBytes();

    /** Tells whether this is the given file, or holds it at any depth. */
    boolean contains(FileInode file);
}
