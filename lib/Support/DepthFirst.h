// The one search behind every check for a cycle and every sorting of things before their users.

#ifndef CLC_SUPPORT_DEPTHFIRST_H
#define CLC_SUPPORT_DEPTHFIRST_H

#include <algorithm>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

namespace clc {

/// Comes to each node once, over all searches. It does not recurse, so a chain may be long.
template <typename Node>
class DepthFirst {
public:
  std::function<std::vector<Node>(Node)> successorsOf;
  /// Given the nodes of a cycle, the last of which leads back to the first.
  std::function<void(std::span<const Node>)> onCycle = [](std::span<const Node>) {};
  /// Given each node after all that it leads to.
  std::function<void(Node)> onFinish = [](Node) {};

  explicit DepthFirst(decltype(successorsOf) successorsOf)
      : successorsOf(std::move(successorsOf)) {}

  void searchFrom(Node root) {
    for (enter(root); !path.empty();) {
      if (std::vector<Node> &left = unvisited.back(); !left.empty()) {
        Node next = left.back();
        left.pop_back();
        enter(next);
        continue;
      }
      placeOnPath[path.back()] = finished;
      onFinish(path.back());
      path.pop_back();
      unvisited.pop_back();
    }
  }

private:
  static constexpr std::size_t finished = -1;

  void enter(Node node) {
    auto [place, isNew] = placeOnPath.try_emplace(node, path.size());
    if (isNew) {
      path.push_back(node);
      std::ranges::reverse(unvisited.emplace_back(successorsOf(node)));
    } else if (place->second != finished) {
      onCycle(std::span(path).subspan(place->second));
    }
  }

  std::vector<Node> path;
  std::vector<std::vector<Node>> unvisited; ///< For each node of the path, the next one last.
  std::unordered_map<Node, std::size_t> placeOnPath;
};

} // namespace clc

#endif
