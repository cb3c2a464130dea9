//! Whole algorithms with random details, for the optimisations that wait for one particular shape.
//! They are templates, as in `grammar`, for the top level.

use super::Generator;
use super::types::Type;

/// Fills the rows `a~`, `b~` and `c~`, each 12 by 12, with numbers of the subject type.
const MATRICES: &str = "\
function matrix~(seed)
m = newarray(12 + {one 0 nought}, newarray(12, ZERO))
for y = 0:11
m[y] = newarray(12 + {one 0 nought}, ZERO)
for x = 0:11
m[y][x] = (seed + y * 5 + x * x) % 7 {one + - *} {literal T}
end
end
m
end
a~ = matrix~(1)
b~ = matrix~(2)
c~ = matrix~(3)
";

const ON_MATRICES: &[&str] = &[
    // A product.
    "for i = 0:(n - 1)
for j = {one 0 0 1 i}:(n - 1)
s = {one ZERO ZERO 0 c[i][j]}
t = ZERO
for k = {one 0 0 0 1 i j}:{one (n-1) (n-1) (n-1) i j 10}
s {one += += -=} a[i][k] * {one b[k][j] b[k][j] b[j][k] b[k][j-1] b[i][(j+k)%12] j}
{one t+=b[k][j] t=a[j][k] t+=0 t+=0}
end
{one c[i][j] c[i][j] c[j][i] c[0][0] c[i][j-2] c[i][(j+1)%12]} = {one s s s+t s%97}
end
end",
    // A convolution, on rows held in variables.
    "input = a[1]
weights = b[{one 1 2}]
output = c[1]
total = ZERO
for i = {one 0 0 -3}:(n - 4)
s = ZERO
{one s=total s=s s=s}
for k = 0:{one 3 (3+nought) (nought-1)}
s += input[i + k] * weights[k]
end
{one output[i] output[i+1] output[i+3] total} = s
{one total+=s nothing}
end
print(total)",
    // A stencil, with tests at the edges.
    "for y = 0:(n - 1)
for x = {one 0 0 1}:(n - 1)
s = a[y][x]
if {one x>0 x>=1 x!=0 x-1>=0 x>1 x>=0}
s += a[y][x - 1]
end
if {one x+1<n x<n-1 x!=n-1 x+1<=11 x+2<n x+1!=n}
s += b[y][x + 1]
end
if {one y>0 y==0 y+1<n} && {one true x>0 x<3 x==2}
s -= b[y - 1][x]
end
if {one x==0 x==n-1 x==1 x>=n-2 x<=1} || {one false y==0 y==n-1}
s = ZERO
end
c[y][x] = s
end
end",
    // Sorting by exchanges.
    "row = c[{one 0 1}]
for pass = 1:{one n 2}
for i = 0:(n - 2)
if row[i] {one > >= <} {one row a[0] b[1]}[i + 1]
t = row[i]
row[i] = row[i + 1]
row[i + 1] = t
end
end
end",
    // Insertion, and merging.
    "row = c[0]
for i = 1:(n - 1)
held = row[i]
j = i - 1
while j >= {one 0 0 -1} && row[j] > held
row[j + 1] = row[j]
j -= 1
end
row[j + 1] = held
end
left = 0
right = 0
for k = 0:(n - 1)
if left < 6 && (right >= 6 || a[0][left] {one < <=} b[0][right])
c[1][k] = a[0][left]
left += 1
else
c[1][k] = b[0][right]
right += 1
end
end",
    // Dynamic programming.
    "for y = 1:(n - 1)
above = a[y - 1]
row = c[{one y y y-1}]
for x = {one 1 1 0}:(n - 1)
row[x] = {one min max}(above[x] + 1, row[x - {one 1 1 2}] + 1, above[x - 1] + int(b[y][x] == b[0][x]))
end
k = n - 1
while k >= {one 2 y}
if row[k - {one 1 2 y}] + 3 > row[k]
row[k] = row[k - {one 1 2 y}] + 3
end
k -= 1
end
end",
];

/// Arrays of small structs that only the program looks into.
const POINTS: &str = "\
struct Point~
x~{one ::Int64 ::Any}
y~
z~
end
mutable struct Holder~
points~
end
function point~(i)
Point~(i * {literal I}, {one i float(i) i>2 char(97+(i&7)) 0.5*i}, {one -i 1.5 (-0.0)*i true})
end
function show~(points)
for i = 0:(array_length(points) - 1)
print(points[i].x~, ' ', points[{one i -i -1}].y~, ' ', points[i].z~, ';')
end
println(array_length(points))
end
function stir~(points, others, n)
for i = 0:(n - 1)
held = points[i]
if held.x~ {one < > !=} others[{one i 0 i-1 n-1-i}].x~
points[i] = {one others[i-1] point~(i+held.x~%5) Point~(held.x~+1,held.y~,others[0].z~)}
{one others[i-1] points[0] last} = held
end
{one nothing nothing print(held.x~) print(held==points[i]) print(held)}
end
points
end
p~ = newarray({one 9 9+nought}, point~(nought))
for i = 0:8
p~[i] = point~(i)
end
h~ = Holder~({one p~ newarray(11,point~(3)) p~ MORE})
rows~ = newarray(2, h~.points~)
show~(stir~(p~, {one p~ h~.points~ rows~[1]}, {one 9 4 nought+8}))
rows~[0] = {one p~ newarray(nought,p~[0]) MORE}
show~(rows~[0])
show~(rows~[-1])
{one nothing nothing nothing nothing println(rows~) println(h~) println(p~==rows~[0])}
";

/// Enough allocation for the collector to run unasked, with old and large objects that point at young ones.
const CHURN: &str = "\
mutable struct Node~
value~
left~
right~
end
function grow~(depth, value)
depth == 0 && return nothing
Node~({one value float(value) string(value) newarray(3,value)}, grow~(depth - 1, 2value), grow~(depth - 1, 2value + 1))
end
function weigh~(node::Nothing)
0
end
function weigh~(node::Node~)
array_length(string(node.value~)) + weigh~(node.left~) + 3 * weigh~(node.right~)
end
function churn~(rounds)
kept = newarray({one 7 7 40000}, {one nothing grow~(1,0)})
root = grow~(3, 1)
for i = 1:rounds
tree = grow~({one 1 2 3}, i)
waste = newarray({one 10 500 5000}, {one 0 tree nothing})
kept[i * 5 % 7] = tree
{one root.left~ root.right~ tree.left~} = {one kept[i%7] tree grow~(2,i)}
{one root=Node~(i,root.left~,tree) nothing nothing}
end
println(kept[3] == kept[4], weigh~(grow~(2, rounds)), root.value~, kept[5].value~, kept[0].value~)
root
end
r~ = churn~({one 20 300})
println(r~.left~ == nothing || r~.left~.value~)
";

impl Generator {
    pub fn idiom(&mut self) -> String {
        let (subject, zero) = self.pick(&[(Type::Int, "0"), (Type::Float, "0.0"), (Type::Float, "0.0")]);
        let template = match self.rng.usize(..8) {
            0 | 1 => {
                let more: &[_] =
                    if self.is_petit() { &["p~@p~", "p~@[]", "[p~[1],point~(7)]@p~"] } else { &["p~"] };
                POINTS.replace("MORE", self.pick(more))
            }
            2 => CHURN.to_owned(),
            _ => {
                let arguments =
                    "{one a~ a~ c~}, {one b~ b~ a~ c~}, c~, {one 12 12 11 9 5 2} + {one 0 nought}";
                let call = format!("run~({arguments})\nprintln(c~)\n").repeat(self.rng.usize(1..3));
                format!("{MATRICES}function run~(a, b, c, n)\n{}\nend\n{call}", self.pick(ON_MATRICES))
            }
        };
        self.write(&template.replace("ZERO", zero), &subject)
    }
}
