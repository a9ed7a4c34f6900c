package dev.logwright.lab.demo;

/**
 * A narrated run of the system as far as one chapter builds it. It drives every exercise class of the chapter, and ends
 * with what the system cannot yet do. The command adds the pointer to the next exercise.
 */
public interface ChapterDemo {
    /**
     * Runs the demo, and stops every thread and process that it started.
     *
     * @throws Exception if the run goes wrong; the message is shown to the user
     */
    void run(DemoContext context) throws Exception;
}
