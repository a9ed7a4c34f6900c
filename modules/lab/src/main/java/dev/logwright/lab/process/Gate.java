package dev.logwright.lab.process;

/** Holds back the threads that come to it, for as long as it is shut. It starts open. */
final class Gate {
    private boolean shut;

    synchronized void setShut(boolean shut) {
        this.shut = shut;
        notifyAll();
    }

    synchronized boolean isShut() {
        return shut;
    }

    /** Returns once the gate is open, or the thread is interrupted. */
    synchronized void pass() {
        try {
            while (shut) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
