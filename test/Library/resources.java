// Resources and service providers come from the program's jars.
// REQUIRES: core
// RUN: rm -rf %t && mkdir -p %t/one/META-INF/services %t/two/META-INF/services "%t/one/a folder"
// RUN: echo 'Main$First' > %t/one/META-INF/services/java.lang.Runnable
// RUN: echo 'Main$Second' > %t/two/META-INF/services/java.lang.Runnable
// RUN: echo 'some text' > "%t/one/a folder/50%%.txt"
// RUN: echo 'key = value' > %t/two/Messages.properties
// RUN: %jdk/bin/jar -cMf %t/one.jar -C %t/one .
// RUN: %jdk/bin/jar -cMf %t/two.jar -C %t/two .
// RUN: dexc %s %t/one.jar %t/two.jar -o %t/program
// RUN: rm -r %t/one* %t/two*
// RUN: %t/program | FileCheck %s

import java.net.URL;
import java.util.*;

class Main {
  public static class First implements Runnable {
    @Override public void run() { System.out.println("first provider"); }
  }

  public static class Second implements Runnable {
    @Override public void run() { System.out.println("second provider"); }
  }

  public static void main(String[] arguments) throws Exception {
    // CHECK: first provider
    // CHECK-NEXT: second provider
    ServiceLoader.load(Runnable.class).forEach(Runnable::run);

    // CHECK-NEXT: resource:/a%20folder/50%25.txt 10 some text
    URL url = new URL(Main.class.getResource("/a folder/50%.txt").toString());
    System.out.print(url + " " + url.openConnection().getContentLength() + " ");
    url.openStream().transferTo(System.out);

    // CHECK-NEXT: value null null
    System.out.println(ResourceBundle.getBundle("Messages").getString("key") + " "
        + Main.class.getResourceAsStream("none") + " "
        + ClassLoader.getSystemResource("java/lang/uniName.dat"));
  }
}
