package dev.logwright.runtime.simulated;

/** The things that a {@link SimulatedDisk} can be told to fail at. */
public enum DiskOperation {
    /** Opening or locking a file that exists. */
    OPEN,
    /** Reading a file, or transferring from it. */
    READ,
    LIST,
    /** Making a file or a directory. */
    CREATE,
    WRITE,
    TRUNCATE,
    SYNC,
    RENAME,
    DELETE,
    SYNC_DIRECTORY;

    boolean changesTheDisk() {
        return this != OPEN && this != READ && this != LIST;
    }
}
