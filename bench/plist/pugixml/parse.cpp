// Times pugixml's DOM parse of a file for a tenth of a second. Prints the
// nanoseconds for one parse and the number of <key> elements.
//
// It parses in place, pugixml's fastest way, and the copy that each round needs is not timed.
#include <chrono>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <malloc.h>
#include <pugixml.hpp>
#include <string>

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  // Keep freed memory, as a long-running program would, so that no round pays for page faults.
  mallopt(M_TRIM_THRESHOLD, 1 << 30);
  std::ifstream file(argv[1], std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  using clock = std::chrono::steady_clock;
  std::chrono::nanoseconds spent{0};
  std::string scratch;
  long rounds = 0;
  for (; spent < std::chrono::milliseconds(100); rounds++) {
    scratch = text;
    const auto start = clock::now();
    {
      pugi::xml_document doc;
      if (!doc.load_buffer_inplace(scratch.data(), scratch.size())) return 1;
    }
    spent += clock::now() - start;
  }
  pugi::xml_document doc;
  doc.load_string(text.c_str());
  std::printf("%ld %zu\n", static_cast<long>(spent.count() / rounds), doc.select_nodes("//key").size());
}
