package dexrt;

import java.io.File;
import java.io.IOException;

/** System.load and System.loadLibrary. A library is never unloaded. */
public final class Libraries {
  private Libraries() {}

  public static synchronized void load(File file) {
    if (!loadIfPresent(file)) {
      throw new UnsatisfiedLinkError("Can't load library: " + file);
    }
  }

  public static synchronized void load(String name) {
    if (loadLinked(name)) {
      return;
    }
    String path = System.getProperty("java.library.path", "");
    for (String folder : path.split(":", -1)) {
      if (loadIfPresent(new File(folder.isEmpty() ? "." : folder, System.mapLibraryName(name)))) {
        return;
      }
    }
    throw new UnsatisfiedLinkError("no " + name + " in java.library.path: " + path);
  }

  private static boolean loadIfPresent(File file) {
    if (!file.exists()) {
      return false;
    }
    try {
      loadFile(file.getCanonicalPath());
      return true;
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** Returns false if the library is not part of the program. */
  private static native boolean loadLinked(String name);

  private static native void loadFile(String path);
}
