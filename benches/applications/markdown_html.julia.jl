# Turns a page of Markdown into HTML, line by line.
escape_html(text) = replace(text, "&" => "&amp;", "<" => "&lt;", ">" => "&gt;")

function inline(text)
    text = replace(escape_html(text), r"\*\*(.+?)\*\*" => s"<b>\1</b>")
    return replace(text, r"\[([^\]]+)\]\(([^)]+)\)" => s"<a href='\2'>\1</a>")
end

slug(title) = join(split(lowercase(filter(c -> isletter(c) || isspace(c), title))), "-")

function render(page)
    html = IOBuffer()
    in_list = false
    for line in eachline(IOBuffer(page))
        line = rstrip(line)
        is_item = startswith(line, "- ")
        is_item != in_list && println(html, is_item ? "<ul>" : "</ul>")
        in_list = is_item
        if is_item
            println(html, "<li>", inline(line[3:end]), "</li>")
        elseif startswith(line, '#')
            level = findfirst(!=('#'), line) - 1
            title = strip(line[level+1:end])
            println(html, "<h$level id='$(slug(title))'>$(inline(title))</h$level>")
        elseif !isempty(line)
            println(html, "<p>", inline(line), "</p>")
        end
    end
    return String(take!(html))
end

section(k) = """
    ## Part $k: Café & Crème

    Some **bold** text, where 1 < $k, and a [link](page$k.html) to follow.
    A plain line that has nothing in it to change at all.

    - first item
    - second item, with **stress**
    - third item

    """

main(n) = println(sum(length(render("# Title\n" * join(section.(k:k+9)))) for k in 1:n))

main(parse(Int, readline()))
